/* The C interface. No exception crosses it: a call that fails sets errno, and autoconv_error() says
 * why. One handle serves one thread at a time. See autoconv(3). */
#pragma once

#include <autoconv/export.h>

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct autoconv_options autoconv_options;
typedef struct autoconv_detector autoconv_detector;
typedef struct autoconv_converter autoconv_converter;

/* Its strings are static. */
typedef struct autoconv_result {
  const char* encoding; /* NULL for binary input. */
  const char* subset;   /* The narrowest standard that the bytes fit. */
  const char* language; /* A BCP 47 tag, or "und". */
  const char* binary;   /* NULL for text; otherwise what the input seems to be. */
  double confidence;
  int bom;   /* The input starts with a byte order mark. */
  int mixed; /* UTF-8 lines stand among the legacy lines. */
} autoconv_result;

AUTOCONV_API const char* autoconv_version(void);
/* The cause of this thread's latest failure, valid until its next. */
AUTOCONV_API const char* autoconv_error(void);

/* Wherever options are taken they are copied, and NULL stands for the defaults. */
AUTOCONV_API autoconv_options* autoconv_options_new(void);
/* The names are "lang", "only" and "hint", which each add one more; "fallback", "threshold" and
 * "on-error", as for the command; and "bom", "relabel" and "binary", which take "0" or "1".
 * Returns 0, or -1 with EINVAL. */
AUTOCONV_API int autoconv_options_set(autoconv_options* options, const char* name,
                                      const char* value);
AUTOCONV_API void autoconv_options_free(autoconv_options* options);

/* The answer for a whole text. Returns 0 or -1. */
AUTOCONV_API int autoconv_detect(const char* bytes, size_t size, const autoconv_options* options,
                                 autoconv_result* result);

AUTOCONV_API autoconv_detector* autoconv_detector_new(const autoconv_options* options);
/* NULL for `bytes` ends the input. Returns 1 once it is sure or has ended, 0 before, or -1. */
AUTOCONV_API int autoconv_detector_feed(autoconv_detector* detector, const char* bytes,
                                        size_t size);
/* Rank 0 is the answer so far, and its rivals follow. Returns 0, or -1 with ERANGE past the last.
 */
AUTOCONV_API int autoconv_detector_result(const autoconv_detector* detector, size_t rank,
                                          autoconv_result* result);
AUTOCONV_API void autoconv_detector_free(autoconv_detector* detector);

/* As iconv_open, with //IGNORE and //TRANSLIT, but a failure returns NULL. If `from` is NULL or
 * empty it is detected; if `to` is, it is UTF-8. */
AUTOCONV_API autoconv_converter* autoconv_open(const char* to, const char* from,
                                               const autoconv_options* options);
/* As iconv: advances the buffers, and returns how many characters were replaced or skipped, or
 * (size_t)-1 with E2BIG, EILSEQ or EINVAL. Input may be held inside, so a stream must be ended by
 * calls with NULL for `in`, until one does not fail with E2BIG. NULL for `out` too drops it. */
AUTOCONV_API size_t autoconv_convert(autoconv_converter* converter, char** in, size_t* in_left,
                                     char** out, size_t* out_left);
/* The answer for the current stream, or the one just ended. Returns 0 or -1. */
AUTOCONV_API int autoconv_detected(const autoconv_converter* converter, autoconv_result* result);
AUTOCONV_API void autoconv_close(autoconv_converter* converter);

#ifdef __cplusplus
}
#endif
