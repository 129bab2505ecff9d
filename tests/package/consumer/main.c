#include <autoconv/autoconv.h>

#include <stdio.h>

int main(void) {
  autoconv_result found;
  if (autoconv_detect("\xD1\xA7\xCF\xB0\xD6\xD0\xCE\xC4", 8, NULL, &found) != 0) return 1;
  return puts(found.encoding) < 0;
}
