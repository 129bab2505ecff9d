// Reads a referrer whose encoding nobody declared, and writes links for two kinds of server.
#include <autoconv/url.hpp>

#include <iostream>

int main() {
  namespace url = autoconv::url;

  // These bytes are valid UTF-8, but they are GBK.
  std::cout << url::decode("http://www.baidu.com/s?wd=%D1%A7%CF%B0") << '\n';

  const url::decoded term = url::decode_component("%B2%A9%BF%CD+2011", url::component::form);
  if (term.encoding) std::cout << term.text << " was " << term.encoding->name() << '\n';

  const std::string link = url::encode("/中国人/", url::component::path, autoconv::encoding("GBK"));
  std::cout << link << " is now " << url::recode(link, autoconv::encoding("UTF-8")) << '\n';
}
