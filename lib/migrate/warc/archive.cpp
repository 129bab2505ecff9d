#include "migrate/warc/archive.hpp"

#include "files/jobs.hpp"
#include "migrate/base/text.hpp"
#include "migrate/warc/arc.hpp"
#include "migrate/warc/group.hpp"
#include "migrate/warc/provenance.hpp"
#include "migrate/warc/reader.hpp"
#include "migrate/warc/writer.hpp"

namespace autoconv::migrate {
namespace {

constexpr std::size_t most_listed = 1000;
constexpr std::size_t batch_weight = std::size_t{1} << 18;
constexpr std::size_t weight_per_job = blob::piece_size;

/// About the memory that a record takes while it waits.
std::size_t weight_of(const record& one) {
  return 1024 + 2 * one.raw_head.size() +
         std::min<std::uint64_t>(one.block.size(), blob::piece_size);
}

std::uint64_t cap_for(const archive& input, const settings& wanted) {
  return wanted.expansion_cap(input.bytes.size(), archive_floor);
}

class archive_migration {
 public:
  archive_migration(const archive& input, const settings& wanted, const archive_output& output,
                    observer& listener, outcome& result)
      : output_(output),
        listener_(listener),
        result_(result),
        reader_(
            input.bytes, cap_for(input, wanted),
            [this](std::uint64_t offset, const std::string& cause) { note_fault(offset, cause); }),
        context_{wanted, input.path, output.used},
        pool_(wanted.jobs, weight_per_job * wanted.jobs) {}

  void run() {
    std::optional<record> next = reader_.next();
    if (!next) refuse();
    open_with(*next);
    for (; next; next = reader_.next()) {
      if (next->is("revisit") && !context_.wanted.preserve && context_.revisits == nullptr) {
        pool_.finish();
        context_.revisits = &output_.revisits();
      }
      if (batch_.empty() || !belongs_to(batch_.back(), *next)) {
        if (weight_ >= batch_weight) submit();
        batch_.emplace_back();
      }
      weight_ += weight_of(*next);
      batch_.back().push_back(std::move(*next));
    }
    submit();
    pool_.finish();
    if (faults_ > most_listed) {
      result_.damage("corrupt", std::to_string(faults_) + " damaged places in all");
    }
    result_.action = result_.records_changed > 0 ? action::changed : action::unchanged;
  }

 private:
  [[noreturn]] void refuse() {
    const bool is_foreign =
        faults_ == 0 || result_.findings[0].message.ends_with("no record were left out");
    if (is_foreign) result_.findings.clear();
    throw std::runtime_error(is_foreign ? "this is not a WARC (0.17 or later) or ARC file"
                                        : "it has no sound record");
  }

  void note_fault(std::uint64_t offset, const std::string& cause) {
    if (++faults_ <= most_listed)
      result_.damage("corrupt", "offset " + std::to_string(offset) + ": " + cause);
  }

  // The output of a migration keeps its warcinfo, so that migrating it again changes nothing.
  void open_with(const record& first) {
    if (source_named_by(first)) {
      context_.warcinfo_id = first.id();
      return;
    }
    const record info = make_warcinfo(first, context_.wanted);
    context_.warcinfo_id = info.id();
    blob bytes;
    write_record(info, output_.used, bytes);
    write(bytes);
  }

  void write(const blob& bytes) {
    output_.write(bytes);
    result_.bytes_out += bytes.size();
  }

  void submit() {
    const std::uint64_t position = std::max(position_, reader_.progress());
    const std::uint64_t advance = position - std::exchange(position_, position);
    pool_.add(
        [this, advance,
         groups = std::exchange(batch_, {})]() mutable -> files::ordered_jobs::ending {
          rewritten done;
          for (record_group& group : groups) rewrite_group(group, context_, done);
          return [this, advance, done = std::move(done)] {
            take(done);
            listener_.advance(advance);
          };
        },
        std::exchange(weight_, 0));
  }

  void take(const rewritten& done) {
    write(done.bytes);
    result_.records += done.records;
    for (const outcome& one : done.outcomes) {
      listener_.record(one);
      result_.records_changed += one.action == action::changed ? 1 : 0;
      result_.replacements += one.replacements;
      result_.links += one.links;
      if (!one.encoding.empty()) ++result_.encodings[one.encoding];
      if (one.verdict() != verdict::fine && ++result_.verdicts[one.verdict()] <= most_listed) {
        result_.notable.push_back(one);
      }
    }
  }

  const archive_output& output_;
  observer& listener_;
  outcome& result_;
  record_reader reader_;
  group_context context_;
  std::vector<record_group> batch_;
  std::size_t weight_ = 0;
  std::uint64_t position_ = 0;
  std::uint64_t faults_ = 0;
  files::ordered_jobs pool_;  // last, so that its threads end first
};

std::optional<original> survey_capture(record& one, const archive& input, const settings& wanted,
                                       const revisit_index* filter) {
  complete_arc_record(one);
  std::optional<original> found = original::of(one);
  if (!found || (filter != nullptr && !filter->wants(*found))) return std::nullopt;
  outcome unused;
  if (const auto converted = convert_capture(one, wanted, input.path, unused)) {
    found->new_id = converted->replacement.id();
    found->new_digest = converted->replacement.head.get("WARC-Payload-Digest");
    found->new_size = converted->document.size();
  }
  return found;
}

void ignore_fault(std::uint64_t /*offset*/, const std::string& /*cause*/) {}

}  // namespace

void migrate_archive(const archive& input, const settings& wanted, const archive_output& output,
                     observer& listener, outcome& result) {
  archive_migration(input, wanted, output, listener, result).run();
}

void survey_archive(const archive& input, const settings& wanted, const survey_handlers& handlers) {
  record_reader reader(input.bytes, cap_for(input, wanted), ignore_fault);
  files::ordered_jobs pool(wanted.jobs, weight_per_job * wanted.jobs);
  while (std::optional<record> next = reader.next()) {
    if (next->is("revisit") && handlers.revisit) {
      for (const std::string& key : keys_of_revisit(*next)) handlers.revisit(key);
    }
    if (!handlers.capture) continue;
    const std::size_t weight = weight_of(*next);
    pool.add(
        [&, one = std::move(*next)]() mutable -> files::ordered_jobs::ending {
          return [&, found = survey_capture(one, input, wanted, handlers.filter)] {
            if (found) handlers.capture(*found);
          };
        },
        weight);
  }
  pool.finish();
}

std::optional<record> first_record_of(const blob& bytes) {
  return record_reader(bytes, archive_floor, ignore_fault).next();
}

}  // namespace autoconv::migrate
