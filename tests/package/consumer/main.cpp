#include <autoconv/autoconv.hpp>

#include <iostream>
#include <sstream>

int main() {
  std::istringstream legacy("\xD1\xA7\xCF\xB0\xD6\xD0\xCE\xC4");
  autoconv::istream in(legacy);
  std::cout << in.rdbuf() << autoconv::url::decode(" %B2%A9%BF%CD\n");
  try {
    (void)autoconv::encoding("no such");
  } catch (const autoconv::unknown_encoding&) {
    return 0;
  }
  return 1;
}
