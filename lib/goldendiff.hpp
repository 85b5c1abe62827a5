// goldendiff.h for C++17 and later. Each member calls the C function of the like name, whose
// comment applies. A failure throws goldendiff::Error, and an exception from a Writer or another
// callback passes through the call. Copies of a Document, Diff or Value share their content, and a
// string_view that a member returns lives as long as its object. Constructors that take a C handle
// are no part of the interface.
#ifndef GOLDENDIFF_HPP_
#define GOLDENDIFF_HPP_

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "goldendiff.h"

namespace goldendiff {

using Writer = std::function<void(std::string_view)>;

class Error : public std::runtime_error {
 public:
  explicit Error(const gd_error* error)
      : std::runtime_error(gd_error_message(error, nullptr)),
        status_(gd_error_status(error)),
        file_(gd_error_file(error, nullptr)),
        line_(gd_error_line(error)),
        offset_(gd_error_offset(error)) {}

  gd_status status() const { return status_; }
  const std::string& file() const { return file_; }
  int64_t line() const { return line_; }
  int64_t offset() const { return offset_; }

 private:
  gd_status status_;
  std::string file_;
  int64_t line_, offset_;
};

// Each of these supplies the last arguments of a C function. They are no part of the interface.
namespace detail {

template <typename Handle>
using Owned = std::unique_ptr<Handle, void (*)(Handle*)>;

template <typename Function, typename... Arguments>
void Call(Function function, Arguments... arguments) {
  gd_error* error = nullptr;
  if (function(arguments..., &error) == GD_OK) return;
  const Owned<gd_error> owned(error, gd_error_free);
  throw Error(error);
}

template <typename Handle, typename Function, typename... Arguments>
Owned<Handle> Create(void (*free)(Handle*), Function function, Arguments... arguments) {
  Handle* handle = nullptr;
  Call(function, arguments..., &handle);
  return {handle, free};
}

template <typename Function, typename... Arguments>
std::string_view String(Function function, Arguments... arguments) {
  size_t size = 0;
  const char* data = function(arguments..., &size);
  return {data, size};
}

template <typename Count, typename Function, typename Handle>
std::vector<std::string> Strings(Count count, Function function, const Handle* handle) {
  std::vector<std::string> strings(count(handle));
  for (size_t index = 0; index < strings.size(); ++index) {
    strings[index] = String(function, handle, index);
  }
  return strings;
}

// `visit` takes the callback's arguments after `user`.
template <typename Visit, typename Function, typename... Arguments>
void CallBack(const Visit& visit, Function function, Arguments... arguments) {
  struct State {
    const Visit& visit;
    std::exception_ptr exception;
  } state{visit, nullptr};
  const auto callback = [](void* user, auto... values) -> int {
    State& called = *static_cast<State*>(user);
    try {
      called.visit(values...);
      return 0;
    } catch (...) {
      called.exception = std::current_exception();
      return 1;
    }
  };
  try {
    Call(function, arguments..., callback, static_cast<void*>(&state));
  } catch (const Error&) {
    if (state.exception) std::rethrow_exception(state.exception);
    throw;
  }
}

template <typename Function, typename... Arguments>
void Write(const Writer& write, Function function, Arguments... arguments) {
  CallBack([&](const char* data, size_t size) { write({data, size}); }, function, arguments...);
}

template <typename Function, typename... Arguments>
std::string Text(Function function, Arguments... arguments) {
  std::string text;
  Write([&](std::string_view piece) { text += piece; }, function, arguments...);
  return text;
}

}  // namespace detail

class Options {
 public:
  // Returns false, or throws, to cancel.
  using Progress = std::function<bool(std::string_view stage, uint64_t done, uint64_t total)>;

  Options& Set(std::string_view name, std::string_view value = "true") {
    return Change(gd_options_set, name.data(), name.size(), value.data(), value.size());
  }
  Options& ReadConfig(std::string_view path) {
    return Change(gd_options_read_config, path.data(), path.size());
  }
  Options& FindConfig(std::string_view path) {
    return Change(gd_options_find_config, path.data(), path.size());
  }
  Options& Decide(std::string_view key, gd_choice choice, std::string_view source = {}) {
    return Change(gd_options_decide, key.data(), key.size(), choice, source.data(), source.size());
  }
  Options& SetProgress(Progress progress) {
    auto kept = std::make_shared<Progress>(std::move(progress));
    Change(gd_options_set_progress, *kept ? Report : nullptr, kept.get());
    progress_ = std::move(kept);
    return *this;
  }

  const gd_options* get() const { return handle_.get(); }

 private:
  static int Report(void* user, const char* stage, size_t size, uint64_t done, uint64_t total) {
    try {
      return (*static_cast<Progress*>(user))({stage, size}, done, total) ? 0 : 1;
    } catch (...) {
      return 1;
    }
  }

  // Copies of this object share its handle, so a shared handle is copied before it changes.
  template <typename Function, typename... Arguments>
  Options& Change(Function function, Arguments... arguments) {
    if (handle_.use_count() != 1) handle_ = detail::Create(gd_options_free, gd_options_new, get());
    detail::Call(function, handle_.get(), arguments...);
    return *this;
  }

  std::shared_ptr<gd_options> handle_;
  std::shared_ptr<Progress> progress_;
};

class Value {
 public:
  Value() = default;
  Value(const std::shared_ptr<const gd_values>& list, const gd_value* value)
      : handle_(list, value) {}

  std::string_view name() const { return detail::String(gd_value_name, get()); }
  gd_kind kind() const { return gd_value_kind(get()); }
  std::string_view type() const { return detail::String(gd_value_type, get()); }
  int64_t integer() const { return gd_value_integer(get()); }
  std::vector<double> numbers() const {
    size_t count = 0;
    const double* first = gd_value_numbers(get(), &count);
    return {first, first + count};
  }
  std::string_view string() const { return detail::String(gd_value_string, get()); }
  gd_instance instance() const { return gd_value_instance(get()); }
  std::string Text() const { return detail::Text(gd_value_text, get()); }

  const gd_value* get() const { return handle_.get(); }

 private:
  std::shared_ptr<const gd_value> handle_;
};

class Values {
 public:
  explicit Values(std::shared_ptr<const gd_values> handle) : handle_(std::move(handle)) {
    for (size_t index = 0; index < gd_values_count(handle_.get()); ++index) {
      values_.emplace_back(handle_, gd_values_at(handle_.get(), index));
    }
  }

  size_t size() const { return values_.size(); }
  auto begin() const { return values_.begin(); }
  auto end() const { return values_.end(); }
  Value at(size_t index) const { return values_.at(index); }
  // Of GD_KIND_NONE if there is no such value.
  Value operator[](std::string_view name) const {
    return {handle_, gd_values_find(handle_.get(), name.data(), name.size())};
  }

 private:
  std::shared_ptr<const gd_values> handle_;
  std::vector<Value> values_;
};

// False where the C API has GD_NO_INSTANCE.
class Instance {
 public:
  Instance(std::shared_ptr<const gd_document> document, gd_instance id)
      : document_(std::move(document)), id_(id) {}

  explicit operator bool() const { return id_ != GD_NO_INSTANCE; }
  gd_instance id() const { return id_; }
  std::string_view class_name() const { return detail::String(gd_instance_class_name, in(), id_); }
  std::string_view name() const { return detail::String(gd_instance_name, in(), id_); }
  Instance parent() const { return {document_, gd_instance_parent(in(), id_)}; }
  std::vector<Instance> Children() const {
    std::vector<Instance> children;
    for (gd_instance child = gd_instance_first_child(in(), id_); child != GD_NO_INSTANCE;
         child = gd_instance_next_sibling(in(), child)) {
      children.emplace_back(document_, child);
    }
    return children;
  }
  std::string Path() const { return detail::Text(gd_instance_path, in(), id_); }
  Values Properties() const { return List(gd_instance_properties); }
  Values Attributes() const { return List(gd_instance_attributes); }
  Values Tags() const { return List(gd_instance_tags); }
  Values Content(const Options& options = {}) const {
    return Values(detail::Create(gd_values_free, gd_instance_content, in(), id_, options.get()));
  }

 private:
  const gd_document* in() const { return document_.get(); }
  Values List(decltype(&gd_instance_tags) function) const {
    return Values(detail::Create(gd_values_free, function, in(), id_));
  }

  std::shared_ptr<const gd_document> document_;
  gd_instance id_;
};

class Document {
 public:
  explicit Document(std::shared_ptr<const gd_document> handle) : handle_(std::move(handle)) {}
  static Document Open(std::string_view path, const Options& options = {}) {
    return Document(detail::Create(gd_document_free, gd_document_open, path.data(), path.size(),
                                   options.get()));
  }
  static Document Decode(std::string_view bytes, std::string_view name = {},
                         const Options& options = {}) {
    return Document(detail::Create(gd_document_free, gd_document_decode, bytes.data(), bytes.size(),
                                   name.data(), name.size(), options.get()));
  }

  gd_encoding encoding() const { return gd_document_encoding(get()); }
  bool has_conflicts() const { return gd_document_has_conflicts(get()) != 0; }
  std::vector<std::string> Warnings() const {
    return detail::Strings(gd_document_warning_count, gd_document_warning, get());
  }

  uint32_t instance_count() const { return gd_document_instance_count(get()); }
  Instance instance(gd_instance id) const { return {handle_, id}; }
  std::vector<Instance> Roots() const { return instance(GD_NO_INSTANCE).Children(); }
  Instance Find(std::string_view path) const {
    gd_instance id = GD_NO_INSTANCE;
    detail::Call(gd_document_find, get(), path.data(), path.size(), &id);
    return instance(id);
  }
  Instance Select(std::string_view path, const Options& options = {}) const {
    gd_instance id = GD_NO_INSTANCE;
    detail::Call(gd_document_select, get(), path.data(), path.size(), options.get(), &id);
    return instance(id);
  }

  Document Extract(const std::vector<gd_instance>& instances, const Options& options = {}) const {
    return Document(detail::Create(gd_document_free, gd_document_extract, get(), instances.data(),
                                   instances.size(), options.get()));
  }
  Document Restore(const Document& earlier, const std::vector<gd_instance>& instances,
                   const Options& options = {},
                   std::vector<gd_instance>* replaced = nullptr) const {
    if (replaced != nullptr) replaced->resize(instances.size());
    return Document(detail::Create(gd_document_free, gd_document_restore, get(), earlier.get(),
                                   instances.data(), instances.size(), options.get(),
                                   replaced != nullptr ? replaced->data() : nullptr));
  }

  std::string Dump(const Options& options = {}) const {
    return detail::Text(gd_document_dump, get(), options.get());
  }
  void Dump(const Options& options, const Writer& write) const {
    detail::Write(write, gd_document_dump, get(), options.get());
  }
  std::string Encode(const Options& options = {}) const {
    return detail::Text(gd_document_encode, get(), options.get());
  }
  // A line for each value that Save(), or with no path Encode(), would have to guess.
  std::string SaveWarnings(std::string_view path = {}, const Options& options = {}) const {
    return detail::Text(gd_document_save_warnings, get(), path.data(), path.size(), options.get());
  }
  void Save(std::string_view path, const Options& options = {}) const {
    detail::Call(gd_document_save, get(), path.data(), path.size(), options.get());
  }

  const gd_document* get() const { return handle_.get(); }

 private:
  std::shared_ptr<const gd_document> handle_;
};

inline void WriteFile(std::string_view path, std::string_view bytes) {
  detail::Call(gd_file_write, path.data(), path.size(), bytes.data(), bytes.size());
}

inline std::string Printable(std::string_view text) {
  return detail::Text(gd_printable, text.data(), text.size());
}

struct Change {
  gd_operation operation;
  Instance old_instance, new_instance;
  uint32_t descendant_count;
  std::string property;
  Value old_value, new_value;
};

struct Cause {
  std::string kind, text;
  std::string facts;              // A JSON object.
  std::vector<uint32_t> changes;  // Indexes into Diff::Changes().
};

class Diff {
 public:
  Diff(const Document& old_document, const Document& new_document, const Options& options = {})
      : handle_(detail::Create(gd_diff_free, gd_diff_documents, old_document.get(),
                               new_document.get(), options.get())) {}
  Diff(std::string_view old_path, std::string_view new_path, const Options& options = {})
      : handle_(detail::Create(gd_diff_free, gd_diff_files, old_path.data(), old_path.size(),
                               new_path.data(), new_path.size(), options.get())) {}

  bool equal() const { return change_count() == 0; }
  size_t change_count() const { return gd_diff_change_count(get()); }
  uint64_t hidden_count() const { return gd_diff_hidden_count(get()); }
  uint64_t unchecked_count(gd_side side) const { return gd_diff_unchecked_count(get(), side); }
  std::vector<std::string> Warnings() const {
    return detail::Strings(gd_diff_warning_count, gd_diff_warning, get());
  }
  Document document(gd_side side) const {
    return Document(detail::Create(gd_document_free, gd_diff_document, get(), side));
  }
  std::vector<Change> Changes() const {
    const Document old_document = document(GD_OLD), new_document = document(GD_NEW);
    std::vector<Change> changes;
    changes.reserve(change_count());
    for (size_t index = 0; index < change_count(); ++index) {
      const Values values(detail::Create(gd_values_free, gd_change_values, get(), index));
      changes.push_back({gd_change_operation(get(), index),
                         old_document.instance(gd_change_instance(get(), index, GD_OLD)),
                         new_document.instance(gd_change_instance(get(), index, GD_NEW)),
                         gd_change_descendant_count(get(), index),
                         std::string(detail::String(gd_change_property, get(), index)),
                         values.at(GD_OLD), values.at(GD_NEW)});
    }
    return changes;
  }
  std::vector<Cause> Causes(const Options& options = {}) const {
    const auto handle = detail::Create(gd_causes_free, gd_diff_causes, get(), options.get());
    std::vector<Cause> causes(gd_causes_count(handle.get()));
    for (size_t index = 0; index < causes.size(); ++index) {
      causes[index].kind = detail::String(gd_cause_kind, handle.get(), index);
      causes[index].text = detail::String(gd_cause_text, handle.get(), index);
      causes[index].facts = detail::String(gd_cause_facts, handle.get(), index);
      size_t count = 0;
      const uint32_t* changes = gd_cause_changes(handle.get(), index, &count);
      causes[index].changes.assign(changes, changes + count);
    }
    return causes;
  }
  size_t CountArrivals(std::string_view kind) const {
    size_t count = 0;
    detail::Call(gd_diff_count_arrivals, get(), kind.data(), kind.size(), &count);
    return count;
  }
  std::string Report(const Options& options = {}) const {
    return detail::Text(gd_diff_report, get(), options.get());
  }
  void Report(const Options& options, const Writer& write) const {
    detail::Write(write, gd_diff_report, get(), options.get());
  }

  gd_instance Partner(gd_side side, gd_instance instance) const {
    return gd_diff_partner(get(), side, instance);
  }
  bool InDoubt(gd_side side, gd_instance instance) const {
    return gd_diff_in_doubt(get(), side, instance) != 0;
  }
  Diff Narrow(gd_instance old_instance, gd_instance new_instance,
              std::string_view property = {}) const {
    return Diff(detail::Create(gd_diff_free, gd_diff_narrow, get(), old_instance, new_instance,
                               property.data(), property.size()));
  }

  const gd_diff* get() const { return handle_.get(); }

 private:
  explicit Diff(std::shared_ptr<const gd_diff> handle) : handle_(std::move(handle)) {}

  std::shared_ptr<const gd_diff> handle_;
};

class DiffList {
 public:
  DiffList() : handle_(detail::Create(gd_diff_list_free, gd_diff_list_new)) {}
  DiffList(std::string_view old_folder, std::string_view new_folder, const Options& options = {})
      : handle_(detail::Create(gd_diff_list_free, gd_diff_folders, old_folder.data(),
                               old_folder.size(), new_folder.data(), new_folder.size(),
                               options.get())) {}

  void Add(std::string_view old_name, std::string_view new_name, const Diff& diff) {
    detail::Call(gd_diff_list_add, handle_.get(), old_name.data(), old_name.size(), new_name.data(),
                 new_name.size(), diff.get());
  }
  void AddUnreadable(std::string_view name, std::string_view message) {
    detail::Call(gd_diff_list_add_unreadable, handle_.get(), name.data(), name.size(),
                 message.data(), message.size());
  }

  size_t different_count() const { return gd_diff_list_different_count(get()); }
  std::vector<std::string> Errors() const {
    return detail::Strings(gd_diff_list_unreadable_count, gd_diff_list_error, get());
  }
  size_t CountArrivals(std::string_view kind) const {
    size_t count = 0;
    detail::Call(gd_diff_list_count_arrivals, get(), kind.data(), kind.size(), &count);
    return count;
  }
  std::string Report(const Options& options = {}) const {
    return detail::Text(gd_diff_list_report, get(), options.get());
  }

  const gd_diff_list* get() const { return handle_.get(); }

 private:
  detail::Owned<gd_diff_list> handle_;
};

class Conflict {
 public:
  Conflict(std::shared_ptr<const gd_merge> merge, size_t index)
      : merge_(std::move(merge)), index_(index) {}

  std::string_view key() const { return Field(GD_CONFLICT_KEY); }
  std::string_view kind() const { return Field(GD_CONFLICT_KIND); }
  std::string_view path() const { return Field(GD_CONFLICT_PATH); }
  std::string_view property() const { return Field(GD_CONFLICT_PROPERTY); }
  std::string_view base() const { return Field(GD_CONFLICT_BASE); }
  std::string_view ours() const { return Field(GD_CONFLICT_OURS); }
  std::string_view theirs() const { return Field(GD_CONFLICT_THEIRS); }
  std::string_view marked_source() const { return Field(GD_CONFLICT_MARKED_SOURCE); }
  uint32_t group() const { return gd_conflict_group(merge_.get(), index_); }
  bool Offers(gd_choice choice) const {
    return gd_conflict_offers(merge_.get(), index_, choice) != 0;
  }
  // Of this conflict and those after it, `count` in all.
  std::string Report(size_t count = 1) const {
    return detail::Text(gd_conflict_report, merge_.get(), index_, count);
  }

 private:
  std::string_view Field(gd_conflict_field field) const {
    return detail::String(gd_conflict_text, merge_.get(), index_, field);
  }

  std::shared_ptr<const gd_merge> merge_;
  size_t index_;
};

class Merge {
 public:
  Merge(const Document& base, const Document& ours, const Document& theirs,
        const Options& options = {})
      : handle_(detail::Create(gd_merge_free, gd_merge_documents, base.get(), ours.get(),
                               theirs.get(), options.get())) {}

  bool clean() const { return conflict_count() == 0; }
  size_t conflict_count() const { return gd_merge_conflict_count(get()); }
  std::vector<Conflict> Conflicts() const {
    std::vector<Conflict> conflicts;
    conflicts.reserve(conflict_count());
    for (size_t index = 0; index < conflict_count(); ++index) {
      conflicts.emplace_back(handle_, index);
    }
    return conflicts;
  }
  Document document() const {
    return Document(detail::Create(gd_document_free, gd_merge_document, get()));
  }
  std::vector<std::string> Warnings() const {
    return detail::Strings(gd_merge_warning_count, gd_merge_warning, get());
  }
  std::string Report(const Options& options = {}) const {
    return detail::Text(gd_merge_report, get(), options.get());
  }

  const gd_merge* get() const { return handle_.get(); }

 private:
  std::shared_ptr<const gd_merge> handle_;
};

struct Edit {
  size_t old_begin, old_end, new_begin, new_end;
};

inline std::vector<Edit> MyersTokens(const std::vector<uint32_t>& old_tokens,
                                     const std::vector<uint32_t>& new_tokens,
                                     const Options& options = {}) {
  std::vector<Edit> edits;
  detail::CallBack([&](auto... bounds) { edits.push_back({bounds...}); }, gd_myers_tokens,
                   old_tokens.data(), old_tokens.size(), new_tokens.data(), new_tokens.size(),
                   options.get());
  return edits;
}

inline std::vector<Edit> MyersLines(std::string_view old_text, std::string_view new_text,
                                    const Options& options = {}) {
  std::vector<Edit> edits;
  detail::CallBack([&](auto... bounds) { edits.push_back({bounds...}); }, gd_myers_lines,
                   old_text.data(), old_text.size(), new_text.data(), new_text.size(),
                   options.get());
  return edits;
}

class Results {
 public:
  explicit Results(std::shared_ptr<const gd_results> handle) : handle_(std::move(handle)) {}

  bool ok() const { return gd_results_ok(get()) != 0; }
  std::string Report(const Options& options = {}) const {
    return detail::Text(gd_results_report, get(), options.get());
  }
  std::string Junit() const { return detail::Text(gd_results_junit, get()); }

  const gd_results* get() const { return handle_.get(); }

 private:
  std::shared_ptr<const gd_results> handle_;
};

class Suite {
 public:
  using Review = std::function<gd_verdict(std::string_view report, size_t index, size_t count)>;

  Suite() : handle_(detail::Create(gd_suite_free, gd_suite_new)) {}

  Suite& Set(std::string_view name, std::string_view value = "true") {
    detail::Call(gd_suite_set, handle_.get(), name.data(), name.size(), value.data(), value.size());
    return *this;
  }

  Results Check(const Options& options = {}) const {
    return Results(detail::Create(gd_results_free, gd_suite_check, get(), options.get()));
  }
  Results Update(const Options& options = {}, const Review& review = nullptr) const {
    gd_results* results = nullptr;
    detail::CallBack([&](const char* report, size_t size, size_t index, size_t count,
                         gd_verdict* verdict) { *verdict = review({report, size}, index, count); },
                     [&](gd_review_fn callback, void* user, gd_error** error) {
                       return gd_suite_update(get(), options.get(), review ? callback : nullptr,
                                              user, &results, error);
                     });
    return Results({results, gd_results_free});
  }
  Results Corpus(bool update, const Options& options = {}) const {
    return Results(
        detail::Create(gd_results_free, gd_suite_corpus, get(), update ? 1 : 0, options.get()));
  }

  const gd_suite* get() const { return handle_.get(); }

 private:
  detail::Owned<gd_suite> handle_;
};

inline Document GeneratePlace(uint64_t seed, uint32_t instance_count, const Options& options = {}) {
  return Document(
      detail::Create(gd_document_free, gd_generate_place, seed, instance_count, options.get()));
}

struct GeneratedEdits {
  Document document;
  std::string json;
};

inline GeneratedEdits GenerateEdits(const Document& source, uint64_t seed, uint32_t edit_count,
                                    const Options& options = {}) {
  gd_document* edited = nullptr;
  std::string json =
      detail::Text(gd_generate_edits, source.get(), seed, edit_count, options.get(), &edited);
  return {Document({edited, gd_document_free}), std::move(json)};
}

inline void GenerateEdgeCases(
    const std::function<void(std::string_view name, const Document& model)>& visit,
    const Options& options = {}) {
  detail::CallBack(
      [&](const char* name, size_t size, gd_document* model) {
        visit({name, size}, Document({model, gd_document_free}));
      },
      gd_generate_edge_cases, options.get());
}

struct Unit {
  bool expected;
  std::vector<std::string> path;
};

inline std::vector<Unit> ReadUnits(std::string_view path, const Options& options = {}) {
  std::vector<Unit> units;
  detail::CallBack(
      [&](int expected, const char* const* names, const size_t* sizes, size_t count) {
        Unit& unit = units.emplace_back(Unit{expected != 0, {}});
        for (size_t step = 0; step < count; ++step) {
          unit.path.emplace_back(names[step], sizes[step]);
        }
      },
      gd_units_visit, path.data(), path.size(), options.get());
  return units;
}

inline std::string ScriptableSchemaJson() { return detail::Text(gd_schema_scriptable_json); }

}  // namespace goldendiff

#endif  // GOLDENDIFF_HPP_
