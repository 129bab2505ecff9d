"""Small inputs that the tests of the command share."""

import gzip

CHINESE = "今天天气很好，我们去公园散步。\n"
RUSSIAN = "Сегодня хорошая погода, и мы идём гулять.\n"
GBK = CHINESE.encode("gbk")
UTF8 = CHINESE.encode()
DAMAGED = GBK + b"\xff" + GBK
GZIP = gzip.compress(GBK)
# With this threshold, a text of one letter is unsure whatever the model.
LETTER = b"\xe0\n"
STRICT = ("--threshold", "0.99999")
