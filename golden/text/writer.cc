#include "golden/text/writer.h"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/strings/str_split.h"
#include "base/arena.h"
#include "base/hash_table.h"
#include "base/status.h"
#include "base/text.h"
#include "golden/path/path.h"
#include "golden/path/quoting.h"
#include "golden/text/first_line.h"
#include "golden/text/path_table.h"
#include "golden/text/spelling.h"

namespace gd::inline golden {
namespace {

// Workers spell one batch of blocks each, and a round of batches is then written in order. Memory
// is that of one round.
constexpr size_t kBlocksPerBatch = 512;
constexpr size_t kBatchesPerWorker = 8;
constexpr size_t kTypicalBlockSize = 400;

// By InstanceId: a target's place among the blocks with its path, from 1, or 0 if it is alone.
std::vector<uint32_t> Ordinals(const View& view, std::span<const InstanceId> order) {
  if (view.references().empty()) return {};
  PathTable table;
  std::vector<PathTable::Path> paths(view.instance_count());
  std::vector<uint32_t> ordinals(view.instance_count());
  for (const InstanceId id : order) {
    const InstanceId parent = view.tree().parent(id);
    paths[id] = table.Add(parent == kNoInstance ? PathTable::kRoot : paths[parent], view.name(id));
    ordinals[id] = table.instance_count(paths[id]);
  }
  for (const InstanceId id : order) {
    if (table.instance_count(paths[id]) == 1) ordinals[id] = 0;
  }
  return ordinals;
}

// Any number of instances may view one shared string, which must not be hashed for each of them.
class SharedBlobs {
 public:
  explicit SharedBlobs(const Document& document) {
    for (const Table& table : document.tables) {
      for (const Column& column : table.columns) {
        if (column.type != Type::kSharedString && column.type != Type::kNetAssetRef) continue;
        const size_t row_count = column.uniform() ? 1 : table.instances.size();
        for (uint32_t row = 0; row < row_count; ++row) Add(column[row].bytes());
      }
    }
  }

  // The property's digest if it holds one of those blobs, and otherwise its value.
  Value Shorten(const Property& property) const {
    const Value value = property.value;
    if (!IsString(value.type()) || value.bytes().size() < kSmallestSize) return value;
    const auto entry = digests_.find({value.bytes().data(), value.bytes().size()});
    if (entry == digests_.end() || !MayHoldBlob(property.name)) return value;
    const std::optional<Digest>& digest = entry->second;
    return digest ? Value(Type::kDigest, &*digest) : value;
  }

 private:
  static constexpr size_t kSmallestSize = 512;

  void Add(std::string_view bytes) {
    if (bytes.size() < kSmallestSize) return;
    const auto [entry, is_new] = digests_.try_emplace({bytes.data(), bytes.size()});
    if (is_new && IsBlob("", bytes)) entry->second = DigestOf(bytes);
  }

  HashMap<std::pair<const void*, size_t>, std::optional<Digest>> digests_;
};

void AppendLines(std::string& text, std::string_view bytes) {
  for (const absl::string_view piece : absl::StrSplit(ToAbsl(bytes), '\n')) {
    const std::string_view line = ToStd(piece);
    if (IsPrintable(line) && !EndsInWhiteSpace(line)) {
      text.append("\n    |").append(line);
    } else {
      AppendQuoted(text.append("\n    "), line);
    }
  }
}

// Spells one batch of consecutive blocks.
class BatchWriter {
 public:
  BatchWriter(const View& view, std::span<const uint32_t> ordinals, const SharedBlobs& blobs,
              std::string& text)
      : view_(view), ordinals_(ordinals), blobs_(blobs), text_(text) {}

  void Write(std::span<const InstanceId> blocks) {
    std::vector<InstanceId> ancestors;
    for (InstanceId id = view_.tree().parent(blocks[0]); id != kNoInstance;
         id = view_.tree().parent(id)) {
      ancestors.push_back(id);
    }
    std::for_each(ancestors.rbegin(), ancestors.rend(), [&](InstanceId id) { Enter(id); });
    for (const InstanceId id : blocks) WriteBlock(id);
  }

 private:
  // Where in `text_` a property was last spelled. Most repeat their last value.
  struct SpelledLine {
    Property property;
    size_t offset = 0, size = 0;
  };
  static constexpr size_t kSpelledLineCount = 256;

  // Makes `path_` that of the instance, whose parent must be on the stack.
  void Enter(InstanceId id) {
    const InstanceId parent = view_.tree().parent(id);
    while (!path_ends_.empty() && path_ends_.back().first != parent) path_ends_.pop_back();
    path_.resize(path_ends_.empty() ? 0 : path_ends_.back().second);
    AppendPathStep(path_, view_.name(id), path_ends_.empty());
    path_ends_.emplace_back(id, path_.size());
  }

  void WriteBlock(InstanceId id) {
    Enter(id);
    text_.push_back('\n');
    AppendClassName(text_, view_.class_name(id));
    text_.push_back(' ');
    text_.append(path_).push_back('\n');
    view_.Properties(id, scratch_, properties_);
    for (Property& property : properties_) {
      property.value = blobs_.Shorten(property);
      SpelledLine& last = spelled_lines_[Slot(property.name)];
      if (SameName(last.property.name, property.name) &&
          Identical(last.property.value, property.value) &&
          SameName(last.property.enum_name, property.enum_name)) {
        text_.append(text_, last.offset, last.size);
      } else {
        const size_t offset = text_.size();
        WriteProperty(property);
        last = {property, offset, text_.size() - offset};
      }
    }
  }

  // Most names point into the schema, so comparing their addresses is usually enough.
  static bool SameName(std::string_view a, std::string_view b) {
    return a.size() == b.size() && (a.data() == b.data() || a == b);
  }

  static size_t Slot(std::string_view name) {
    if (name.empty()) return 0;
    const auto byte = [&](size_t at) { return size_t{static_cast<uint8_t>(name[at])}; };
    return (name.size() * 37 + byte(0) * 11 + byte(name.size() / 2) * 5 + byte(name.size() - 1)) %
           kSpelledLineCount;
  }

  void WriteProperty(const Property& property) {
    AppendPropertyName(text_.append("  "), property.name);
    text_.push_back(':');
    if (IsMultilineText(property.name, property.value)) {
      AppendLines(text_, property.value.bytes());
    } else {
      text_.push_back(' ');
      AppendValue(text_, property, [this](std::string&, InstanceId id) { WriteTarget(id); });
    }
    text_.push_back('\n');
  }

  void WriteTarget(InstanceId target) {
    // One target is mostly a sibling of the last.
    const InstanceId parent = view_.tree().parent(target);
    if (std::exchange(target_parent_, parent) != parent) {
      target_names_.clear();
      for (InstanceId id = parent; id != kNoInstance; id = view_.tree().parent(id)) {
        target_names_.push_back(view_.name(id));
      }
      std::ranges::reverse(target_names_);
      target_parent_path_ = PathText(target_names_);
    }
    text_.append(target_parent_path_);
    AppendPathStep(text_, view_.name(target), parent == kNoInstance);
    if (ordinals_[target] != 0) Append(text_, " #", ordinals_[target]);
  }

  const View& view_;
  std::span<const uint32_t> ordinals_;
  const SharedBlobs& blobs_;
  std::string& text_;
  Arena scratch_;  // Lives for the whole batch, since `spelled_lines_` views it.
  std::vector<Property> properties_;
  std::string path_;
  std::vector<std::pair<InstanceId, size_t>> path_ends_;
  std::vector<std::string_view> target_names_;
  InstanceId target_parent_ = kNoInstance;
  std::string target_parent_path_;
  std::array<SpelledLine, kSpelledLineCount> spelled_lines_;
};

std::string Preamble(const View& view) {
  std::string text = FirstLine(view.options()) + '\n';
  if (view.document().encoding != Encoding::kGolden) return text;
  for (const Document::Comment& comment : view.document().comments) {
    if (!IsFirstLine(comment.text)) Append(text, Printable(comment.text), "\n");
  }
  return text;
}

}  // namespace

std::vector<InstanceId> BlockOrder(const View& view) {
  struct Pending {
    std::string_view name, class_name;
    InstanceId id;
  };
  std::vector<InstanceId> order;
  order.reserve(view.instance_count());
  std::vector<Pending> stack;
  for (InstanceId parent = kNoInstance;;) {
    const auto first = static_cast<ptrdiff_t>(stack.size());
    for (const InstanceId id : view.tree().children(parent)) {
      if (view.shown(id)) stack.push_back({view.name(id), view.class_name(id), id});
    }
    const auto precedes = [](const Pending& a, const Pending& b) {
      return std::tie(a.name, a.class_name, a.id) < std::tie(b.name, b.class_name, b.id);
    };
    if (!view.options().ordered) std::sort(stack.begin() + first, stack.end(), precedes);
    std::reverse(stack.begin() + first, stack.end());
    if (stack.empty()) return order;
    parent = stack.back().id;
    stack.pop_back();
    order.push_back(parent);
  }
}

absl::Status WriteGolden(const View& view, TextSink sink, const Execution& execution) {
  GD_RETURN_IF_ERROR(sink(Preamble(view)));
  const std::vector<InstanceId> order = BlockOrder(view);
  const std::vector<uint32_t> ordinals = Ordinals(view, order);
  const SharedBlobs blobs(view.document());
  const size_t batch_count = (order.size() + kBlocksPerBatch - 1) / kBlocksPerBatch;
  const unsigned worker_count = execution.WorkersFor(batch_count, order.size() * kTypicalBlockSize);
  std::vector<std::string> texts(worker_count > 1 ? worker_count * kBatchesPerWorker : 1);
  for (size_t first = 0; first < batch_count; first += texts.size()) {
    GD_RETURN_IF_ERROR(execution.Report("writing", first * kBlocksPerBatch, order.size()));
    const size_t count = std::min(texts.size(), batch_count - first);
    GD_RETURN_IF_ERROR(ParallelFor(count, worker_count, [&](size_t batch, unsigned) {
      const auto rest = std::span(order).subspan((first + batch) * kBlocksPerBatch);
      // Neighbours in `texts` share a cache line, so each worker grows a string of its own.
      std::string text = std::move(texts[batch]);
      text.clear();
      BatchWriter(view, ordinals, blobs, text)
          .Write(rest.first(std::min(rest.size(), kBlocksPerBatch)));
      texts[batch] = std::move(text);
      return absl::OkStatus();
    }));
    for (size_t batch = 0; batch < count; ++batch) GD_RETURN_IF_ERROR(sink(texts[batch]));
  }
  return absl::OkStatus();
}

absl::StatusOr<std::string> GoldenText(const View& view, const Execution& execution) {
  std::string text;
  const auto append = [&](std::string_view piece) {
    text.append(piece);
    return absl::OkStatus();
  };
  GD_RETURN_IF_ERROR(WriteGolden(view, append, execution));
  return text;
}

}  // namespace gd::inline golden
