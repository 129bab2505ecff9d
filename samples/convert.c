/* Converts a file, or standard input, to UTF-8 through the C interface, and says what it was. */
#include <autoconv/autoconv.h>

#include <errno.h>
#include <stdio.h>

/* A NULL `in` ends the stream. */
static int pump(autoconv_converter* converter, char* in, size_t in_left) {
  for (;;) {
    char buffer[4096];
    char* out = buffer;
    size_t out_left = sizeof buffer;
    const size_t result = autoconv_convert(converter, &in, &in_left, &out, &out_left);
    const int cause = errno;
    fwrite(buffer, 1, sizeof buffer - out_left, stdout);
    if (result != (size_t)-1) return 0;
    if (cause != E2BIG) return -1;
  }
}

int main(int argc, char** argv) {
  FILE* input = argc > 1 ? fopen(argv[1], "rb") : stdin;
  if (input == NULL) {
    perror(argv[1]);
    return 1;
  }
  autoconv_converter* converter = autoconv_open("UTF-8", NULL, NULL);
  int failed = converter == NULL;
  for (size_t size = 1; size > 0 && !failed;) {
    char chunk[4096];
    size = fread(chunk, 1, sizeof chunk, input);
    failed = pump(converter, size > 0 ? chunk : NULL, size);
  }

  autoconv_result found;
  if (failed || autoconv_detected(converter, &found) != 0) {
    fprintf(stderr, "%s\n", autoconv_error());
  } else {
    fprintf(stderr, "That was %s (%.2f)\n", found.encoding, found.confidence);
  }
  autoconv_close(converter);
  return failed || ferror(input) || fflush(stdout) != 0;
}
