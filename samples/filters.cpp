// Reads a gzipped file of unknown encoding, and writes it out in any other.
#include <autoconv/autoconv.hpp>

#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include <fstream>
#include <iostream>
#include <string>

int main(int argc, char** argv) try {
  if (argc < 2) throw std::invalid_argument("usage: filters FILE.gz [ENCODING]");
  std::ifstream file(argv[1], std::ios::binary);
  const autoconv::input_filter decoder;
  boost::iostreams::filtering_istream in;
  in.push(decoder);
  in.push(boost::iostreams::gzip_decompressor());
  in.push(autoconv::source(file));

  boost::iostreams::filtering_ostream out;
  out.push(autoconv::output_filter({.to = autoconv::encoding(argc > 2 ? argv[2] : "UTF-8")}));
  out.push(autoconv::sink(std::cout));

  for (std::string line; std::getline(in, line);) out << line << '\n';
  decoder.check();
  out.reset();  // writes what is held, and throws if anything failed
  std::cout << "was " << decoder.detected().encoding.name() << '\n';
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
