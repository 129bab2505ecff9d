#include "c/boundary.hpp"

using namespace autoconv::detail;

struct autoconv_detector {
  autoconv::detector engine;
};

int autoconv_detect(const char* bytes, size_t size, const autoconv_options* options,
                    autoconv_result* result) {
  return guarded(-1, [&] {
    const std::string_view text(size == 0 ? "" : &required(bytes), size);
    required(result) = result_of(autoconv::detect(text, settings_of(options).detect));
    return 0;
  });
}

autoconv_detector* autoconv_detector_new(const autoconv_options* options) {
  return guarded<autoconv_detector*>(nullptr, [&] {
    return new autoconv_detector{autoconv::detector(settings_of(options).detect)};
  });
}

int autoconv_detector_feed(autoconv_detector* detector, const char* bytes, size_t size) {
  return guarded(-1, [&] {
    autoconv::detector& engine = required(detector).engine;
    if (bytes == nullptr) {
      engine.finish();
    } else {
      engine.feed({bytes, size});
    }
    return static_cast<int>(engine.done());
  });
}

int autoconv_detector_result(const autoconv_detector* detector, size_t rank,
                             autoconv_result* result) {
  return guarded(-1, [&] {
    autoconv::detection found = required(detector).engine.result();
    if (rank > found.alternatives.size()) throw std::out_of_range("there are no more readings");
    if (rank > 0) {
      const autoconv::alternative& rival = found.alternatives[rank - 1];
      found.encoding = found.subset = rival.encoding;
      found.language = rival.language;
      found.confidence = rival.probability;
    }
    required(result) = result_of(found);
    return 0;
  });
}

void autoconv_detector_free(autoconv_detector* detector) { delete detector; }
