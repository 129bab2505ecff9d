#include <autoconv/autoconv.h>

#include <errno.h>
#include <stdio.h>
#include <string.h>

static int failures;

#define CHECK(condition) check(condition, __LINE__)
static void check(int passed, int line) {
  if (!passed) fprintf(stderr, "line %d failed (%s)\n", line, autoconv_error());
  failures += !passed;
}

static char gbk[] = "\xD1\xA7\xCF\xB0\xD6\xD0\xCE\xC4\n";
static char text[256];
static char* end;

/* Appends to `text`, `room` bytes at a time. Returns 0 or errno. */
static int feed(autoconv_converter* converter, char** in, size_t* left, size_t room) {
  for (;;) {
    size_t out_left = room;
    const size_t result = autoconv_convert(converter, in, left, &end, &out_left);
    if (result != (size_t)-1) return 0;
    if (errno != E2BIG) return errno;
  }
}

static int wrote(const char* expected, size_t size) {
  const int same = (size_t)(end - text) == size && memcmp(text, expected, size) == 0;
  end = text;
  return same;
}

static void detects(void) {
  autoconv_result found;
  CHECK(autoconv_detect(gbk, strlen(gbk), NULL, &found) == 0);
  CHECK(strcmp(found.encoding, "GB18030") == 0 && strcmp(found.subset, "GB2312") == 0);
  CHECK(strcmp(found.language, "zh-Hans") == 0 && found.confidence > 0.99 && !found.binary);
  CHECK(autoconv_detect("\x1F\x8B\x08", 3, NULL, &found) == 0);
  CHECK(found.encoding == NULL && strcmp(found.binary, "gzip data") == 0);
  CHECK(autoconv_detect(NULL, 0, NULL, &found) == 0 && strcmp(found.encoding, "ASCII") == 0);

  autoconv_options* options = autoconv_options_new();
  CHECK(autoconv_options_set(options, "only", "koi8-r") == 0);
  CHECK(autoconv_options_set(options, "only", "cp1251") == 0);
  autoconv_detector* detector = autoconv_detector_new(options);
  autoconv_options_free(options);
  CHECK(autoconv_detector_feed(detector, "abc ", 4) == 0);
  CHECK(autoconv_detector_feed(detector, "\xE4\xE0", 2) >= 0);
  CHECK(autoconv_detector_feed(detector, NULL, 0) == 1);
  CHECK(autoconv_detector_result(detector, 1, &found) == 0 &&
        strcmp(found.encoding, "KOI8-R") == 0);
  CHECK(autoconv_detector_result(detector, 2, &found) == -1 && errno == ERANGE);
  autoconv_detector_free(detector);
}

static void converts_stream_after_stream(void) {
  autoconv_converter* converter = autoconv_open(NULL, NULL, NULL);
  for (size_t room = 1; room < 20; ++room) {
    for (char* in = gbk; *in != '\0';) {
      size_t left = 1;
      CHECK(feed(converter, &in, &left, room) == 0 && left == 0);
    }
    CHECK(feed(converter, NULL, NULL, room) == 0);
    CHECK(wrote("学习中文\n", 13));
    autoconv_result found;
    CHECK(autoconv_detected(converter, &found) == 0 && strcmp(found.encoding, "GB18030") == 0);
  }
  autoconv_close(converter);
}

static void stops_at_a_fault_and_goes_on(size_t room) {
  autoconv_converter* converter = autoconv_open("UTF-16", "UTF-8", NULL);
  char input[] = "ab\xFFz\xFFy\xE4";
  char* in = input;
  size_t left = strlen(input);
  for (int offset = 2; offset <= 4; offset += 2, ++in, --left) {
    CHECK(feed(converter, &in, &left, room) == EILSEQ && in == input + offset);
  }
  CHECK(strstr(autoconv_error(), "0xFF is not valid UTF-8") != NULL);
  CHECK(feed(converter, &in, &left, room) == 0);
  CHECK(feed(converter, NULL, NULL, room) == EINVAL);
  CHECK(
      wrote("\xFF\xFE"
            "a\0b\0z\0y\0",
            10));
  autoconv_close(converter);
}

static void takes_suffixes(void) {
  autoconv_converter* converter = autoconv_open("ASCII//TRANSLIT", "UTF-8", NULL);
  char input[] = "é€中";
  char* in = input;
  size_t left = strlen(input);
  size_t room = sizeof text;
  CHECK(autoconv_convert(converter, &in, &left, &end, &room) == 1);
  CHECK(wrote("eEUR?", 5));
  CHECK(autoconv_convert(converter, NULL, NULL, NULL, NULL) == 0);
  autoconv_close(converter);
}

static void refuses_bad_arguments(void) {
  CHECK(autoconv_open("UTF-8", "shift-jsi", NULL) == NULL && errno == EINVAL);
  CHECK(strstr(autoconv_error(), "did you mean") != NULL);
  autoconv_options* options = autoconv_options_new();
  CHECK(autoconv_options_set(options, "threshold", "2") == -1);
  CHECK(autoconv_options_set(options, "lang", "xx") == -1);
  CHECK(autoconv_options_set(options, "colour", "1") == -1);
  CHECK(autoconv_options_set(options, "bom", NULL) == -1);
  CHECK(autoconv_options_set(options, "threshold", "0.5") == 0);
  autoconv_options_free(options);
  CHECK(autoconv_detect("a", 1, NULL, NULL) == -1 && errno == EINVAL);
  CHECK(autoconv_convert(NULL, NULL, NULL, NULL, NULL) == (size_t)-1);
  autoconv_close(NULL);
}

int main(void) {
  end = text;
  detects();
  converts_stream_after_stream();
  stops_at_a_fault_and_goes_on(1);
  stops_at_a_fault_and_goes_on(100);
  takes_suffixes();
  refuses_bad_arguments();
  return failures != 0;
}
