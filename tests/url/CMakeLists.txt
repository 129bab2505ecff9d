autoconv_unit_test(url-library library.cpp)
autoconv_command_test(url-command command.py)
