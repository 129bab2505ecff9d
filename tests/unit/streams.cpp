#include <autoconv/autoconv.hpp>

#include <boost/iostreams/device/back_inserter.hpp>
#include <boost/iostreams/filter/gzip.hpp>
#include <boost/iostreams/filtering_stream.hpp>

#include <sstream>

#include "support/catch.hpp"
#include "support/texts.hpp"

namespace io = boost::iostreams;
using namespace autoconv;

namespace {

const std::string long_text = texts::repeat(texts::chinese, 9000);
const std::string long_bytes = texts::in("GBK", long_text);
const options strict{.on_malformed = on_error::stop};

/// Gives its pieces one at a time, as a live pipe does, and then fails.
struct pipe_buffer : std::streambuf {
  explicit pipe_buffer(std::vector<std::string> all) : pieces(std::move(all)) {}
  int_type underflow() override {
    if (given == pieces.size()) throw std::ios_base::failure("the pipe broke");
    std::string& piece = pieces[given++];
    setg(piece.data(), piece.data(), piece.data() + piece.size());
    return traits_type::to_int_type(piece[0]);
  }
  std::vector<std::string> pieces;
  std::size_t given = 0;
};

std::string read_blocks(std::istream& in, std::size_t size) {
  std::string text;
  std::string block(size, 0);
  while (in.read(block.data(), std::ssize(block)), in.gcount() > 0)
    text.append(block, 0, in.gcount());
  return text;
}

}  // namespace

TEST_CASE("a long text in memory is read in place, up to its first fault") {
  const std::string text = texts::repeat(texts::chinese, 9000);
  for (const std::size_t block : {1000, 1 << 16}) {
    std::istringstream source(texts::in("GBK", text) + '\xFF' + texts::in("GBK", text));
    autoconv::istream in(source, {.from = autoconv::encoding("GBK")});
    std::string read;
    for (std::string part(block, 0); in.read(part.data(), std::ssize(part)).gcount() > 0;
         in.clear()) {
      read.append(part, 0, static_cast<std::size_t>(in.gcount()));
    }
    CHECK((read == text));
    CHECK_THROWS_AS(in.check(), autoconv::conversion_error);
  }
}

TEST_CASE("an istream reads in every way") {
  for (const std::size_t size : {1, 1000, 65536, 1 << 20}) {
    std::istringstream source(long_bytes);
    autoconv::istream in(source);
    CHECK((read_blocks(in, size) == long_text));
    CHECK(in.eof());
    CHECK_FALSE(in.bad());
    CHECK(in.detected().encoding.name() == "GB18030");
  }
  std::istringstream source(long_bytes);
  autoconv::istream in(source);
  std::string line;
  REQUIRE(std::getline(in, line));
  CHECK(line + '\n' == texts::chinese);
  CHECK(in.tellg() == std::ssize(texts::chinese));
  CHECK(in.unget().get() == '\n');
}

TEST_CASE("an istream gives the good text before its error") {
  for (const std::size_t size : {100, 65536}) {
    std::istringstream source(long_bytes + "\xFF more");
    autoconv::istream in(source, strict);
    CHECK((read_blocks(in, size) == long_text));
    CHECK(in.bad());
    CHECK_THROWS_AS(in.check(), conversion_error);
  }
  std::istringstream source(long_bytes + "\xD6");
  autoconv::istream in(source, strict);
  std::ostringstream out;
  out << in.rdbuf();
  CHECK((out.str() == long_text));
  CHECK(in.bad());
}

TEST_CASE("streams do not wait for a full buffer, and report a failing source") {
  const auto check = [](std::istream& in, const pipe_buffer& pipe) {
    std::string line;
    REQUIRE(std::getline(in, line));
    CHECK(line + '\n' == texts::chinese);
    CHECK(pipe.given == 1);
    REQUIRE(std::getline(in, line));
    CHECK_FALSE(std::getline(in, line));
    CHECK(in.bad());
  };
  const std::vector<std::string> pieces{texts::in("GBK", texts::chinese), "second\n"};
  pipe_buffer first(pieces);
  std::istream first_source(&first);
  autoconv::istream direct(first_source);
  check(direct, first);

  pipe_buffer second(pieces);
  std::istream second_source(&second);
  io::filtering_istream chain;
  chain.push(input_filter());
  chain.push(source(second_source));
  check(chain, second);
}

TEST_CASE("a file that cannot be read is not an empty one") {
  autoconv::ifstream missing("/nonexistent/file");
  CHECK_FALSE(missing.is_open());
  CHECK(missing.fail());
  autoconv::ifstream folder("/");
  folder.get();
  CHECK(folder.bad());
  std::ifstream closed("/nonexistent/file");
  CHECK_THROWS_AS(source(closed), std::ios_base::failure);
}

TEST_CASE("the filters compose with gzip, and serve one device after another") {
  const input_filter filter;
  io::filtering_istream in;
  in.push(filter);
  in.push(io::gzip_decompressor());
  for (const char* label : {"GB18030", "UTF-16BE"}) {
    std::string packed;
    io::filtering_ostream out;
    out.push(output_filter({.to = encoding(label)}));
    out.push(io::gzip_compressor());
    out.push(io::back_inserter(packed));
    out << long_text;
    out.reset();

    in.push(io::array_source(packed.data(), packed.size()));
    in.clear();
    CHECK((read_blocks(in, 4096) == long_text));
    in.pop();
    CHECK(filter.detected().encoding.name() == label);
  }
}

TEST_CASE("the input filter gives the good text before its error") {
  const std::string bytes = long_bytes + "\xFF more";
  const input_filter filter(strict);
  io::filtering_istream in;
  in.push(filter);
  in.push(io::array_source(bytes.data(), bytes.size()));
  std::string text;
  for (std::string line; std::getline(in, line);) text += line + '\n';
  CHECK((text == long_text));
  CHECK(in.bad());
  CHECK_THROWS_AS(filter.check(), conversion_error);
}

TEST_CASE("the output filter flushes, and closing reports every error") {
  std::string text;
  const output_filter filter(strict);
  io::filtering_ostream out;
  out.push(filter);
  out.push(io::back_inserter(text));
  out << texts::in("GBK", texts::chinese) << std::flush;
  CHECK(text == texts::chinese);
  out << "\xFF more";
  CHECK_THROWS_AS(out.reset(), conversion_error);
  CHECK_THROWS_AS(filter.check(), conversion_error);

  std::ofstream full("/dev/full");
  io::filtering_ostream failing;
  failing.push(output_filter());
  failing.push(sink(full));
  failing << "a short text\n";
  CHECK_THROWS_AS(failing.reset(), std::ios_base::failure);
}
