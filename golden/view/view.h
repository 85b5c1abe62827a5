#ifndef GOLDENDIFF_GOLDEN_VIEW_VIEW_H_
#define GOLDENDIFF_GOLDEN_VIEW_VIEW_H_

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "base/arena.h"
#include "base/execution.h"
#include "codec/model/document.h"
#include "codec/model/value.h"

// A view shows a Document as Studio would load it, without noise. Goldens, diffs and merges read
// files through it, so they agree on what is equal.
//
// A part saved with `size` (4, 1, 8), `Anchored` false and a `UniqueId` has one property in its
// view, `Size`. `Anchored` is at its default, and the id is noise.
namespace gd::inline golden {

struct Hash128 {
  uint64_t low = 0, high = 0;
  friend auto operator<=>(const Hash128&, const Hash128&) = default;
};

struct ViewOptions {
  bool raw = false;                 // Hides no noise. Aliases, defaults and migrations still apply.
  bool ordered = false;             // Sibling order counts.
  bool scriptable_only = false;     // Hides what a Studio plugin cannot read.
  std::vector<std::string> ignore;  // Patterns for properties or instances. See rules.h.
  std::vector<std::string> only;    // Patterns for instances. Empty means everything.

  friend bool operator==(const ViewOptions&, const ViewOptions&) = default;
};

enum class Visibility : uint8_t {
  kShown,
  // A service, or a child that Studio gives one, with nothing to show in or below it. It is left
  // out like noise, but a diff may still pair it. So adding the first child to a service does not
  // read as adding the service.
  kUntouched,
  kHidden,  // Noise, or ignored. So is everything below it.
};

// A property under its API name, an attribute as "@Name", or all tags as "Tags" (sorted, and
// joined by NUL). The value is canonical: however a file spells it, it is the same here.
struct Property {
  std::string_view name;
  Value value;
  std::string_view enum_name;  // For a Type::kEnum whose enum the schema knows.
};

// A property, attribute or Content that points to an instance.
struct Reference {
  std::string_view name;
  InstanceId source, target;
};

struct ViewPlan;

// It uses the Document's ids and tree, and is safe to read from any thread.
//
// An instance's "content" is its shown properties that differ from their defaults. Its name and
// class are no part of that, and of a reference only the fact that it has a target is.
class View {
 public:
  // `similar` may be a view of another save of the file. What the two documents share is then not
  // worked out again. The result is the same without it.
  static absl::StatusOr<std::shared_ptr<const View>> Create(
      std::shared_ptr<const Document> document, const ViewOptions& options,
      const Execution& execution = {}, const View* similar = nullptr);

  const Document& document() const { return *document_; }
  const std::shared_ptr<const Document>& shared_document() const { return document_; }
  const ViewOptions& options() const { return options_; }
  const Tree& tree() const { return document_->tree; }
  uint32_t instance_count() const { return tree().size(); }

  std::string_view class_name(InstanceId id) const { return document_->class_name(id); }
  std::string_view name(InstanceId id) const;  // The class name if the file has none.
  Visibility visibility(InstanceId id) const { return visibility_[id]; }
  bool shown(InstanceId id) const { return visibility_[id] == Visibility::kShown; }

  // Equal exactly when the content is.
  Hash128 content_hash(InstanceId id) const { return content_hashes_[id]; }
  // For matching. It leaves out the content that a save may renew although nobody edited it:
  // collision hulls, and the id in a Rojo reference to an instance outside the file.
  uint64_t stable_hash(InstanceId id) const { return stable_hashes_[id]; }
  // The stable hash without where the instance stands: its `CFrame` and a model's pivot.
  uint64_t unplaced_hash(InstanceId id) const { return unplaced_hashes_[id]; }
  // Of what the view hides or forgives in the instance's own properties.
  uint64_t noise_hash(InstanceId id) const { return noise_hashes_[id]; }

  // Replaces `properties` with the content, sorted by name, attributes last. A value lives as
  // long as both the view and `scratch`.
  void Properties(InstanceId id, Arena& scratch, std::vector<Property>& properties) const;
  // Appends one hash, of name and value, for each property that the stable hash covers.
  void AppendFeatures(InstanceId id, std::vector<uint64_t>& features) const;

  // Every reference with a target in the content of a shown instance, sorted by source, then by
  // name. Every target is shown: the content holds a hidden one as the string "(hidden) Path".
  std::span<const Reference> references() const { return references_; }

  // A part's CFrame in the world, or null for another kind of instance.
  const CFrame* placement(InstanceId id) const;
  // A part's Size, or null for another kind of instance.
  const Vector3* size(InstanceId id) const;
  // The saved UniqueId, hidden or not. Null if it is missing or zero.
  const UniqueId* unique_id(InstanceId id) const;
  // The saved attribute `Rojo_Id`, hidden or not, or empty. A copy made in Studio shares it.
  std::string_view rojo_id(InstanceId id) const;

  // How many values `scriptable_only` takes out of the content of instances that are not kHidden.
  uint64_t unchecked_count() const { return unchecked_count_; }
  // Whether `only` has patterns, and none of them matches an instance.
  bool scope_is_empty() const { return scope_is_empty_; }

 private:
  friend class PropertyComparer;

  std::shared_ptr<const ViewPlan> plan_;
  std::shared_ptr<const Document> document_;
  ViewOptions options_;
  std::vector<Visibility> visibility_;
  std::vector<Hash128> content_hashes_;
  std::vector<uint64_t> stable_hashes_;
  std::vector<uint64_t> unplaced_hashes_;
  std::vector<uint64_t> noise_hashes_;
  std::vector<Reference> references_;
  uint64_t unchecked_count_ = 0;
  bool scope_is_empty_ = false;
};

}  // namespace gd::inline golden

#endif  // GOLDENDIFF_GOLDEN_VIEW_VIEW_H_
