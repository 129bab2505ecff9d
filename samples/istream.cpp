// Numbers the lines of a file, or of standard input, whatever their encoding.
#include <autoconv/stream.hpp>

#include <iostream>
#include <string>

namespace {

int print_lines(autoconv::istream& in) {
  int number = 0;
  for (std::string line; std::getline(in, line);) std::cout << ++number << ": " << line << '\n';
  in.check();  // throws if the stream ended in an error
  std::cout << in.detected().encoding.name() << ", " << in.faults().count << " replaced\n";
  return 0;
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 2) {
    autoconv::istream in(std::cin);
    return print_lines(in);
  }
  autoconv::ifstream in(argv[1]);
  if (!in) throw std::runtime_error("cannot open the file");
  return print_lines(in);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
