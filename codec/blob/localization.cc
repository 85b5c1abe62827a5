#include "codec/blob/localization.h"

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "base/json_writer.h"
#include "nlohmann/json.hpp"

namespace gd::inline codec {
namespace {

constexpr std::string_view kTranslationsMember = "values";

LocalizationId IdOfEntry(const LocalizationEntry& entry) {
  const auto member = [&](const char* name) {
    const auto found = entry.members.find(name);
    return found != entry.members.end() ? found->second : std::string();
  };
  if (entry.members.contains("key")) return {member("key")};
  return {"", member("source"), member("context")};
}

// Takes the JSON parser's events, and stops it at the first that a table cannot hold.
class LocalizationReader : public nlohmann::json::json_sax_t {
 public:
  Localization Finish() && { return std::move(table_); }

  bool start_array(size_t) override { return depth_++ == kOutside; }
  bool end_array() override { return true; }
  bool start_object(size_t) override {
    const int depth = depth_++;
    return depth == kInTable || (depth == kInEntry && name_ == kTranslationsMember);
  }
  bool end_object() override {
    if (--depth_ == kInEntry) return true;
    std::erase_if(entry_.members, [](const auto& member) { return member.second.empty(); });
    const LocalizationId id = IdOfEntry(entry_);
    return table_.emplace(id, std::exchange(entry_, {})).second;
  }
  bool key(std::string& name) override {
    name_ = name;
    return true;
  }
  bool string(std::string& text) override {
    if (depth_ == kInTranslations) return entry_.translations.emplace(name_, text).second;
    return depth_ == kInEntry && name_ != kTranslationsMember &&
           entry_.members.emplace(name_, text).second;
  }

  bool null() override { return false; }
  bool boolean(bool) override { return false; }
  bool number_integer(number_integer_t) override { return false; }
  bool number_unsigned(number_unsigned_t) override { return false; }
  bool number_float(number_float_t, const std::string&) override { return false; }
  bool binary(binary_t&) override { return false; }
  bool parse_error(size_t, const std::string&, const nlohmann::json::exception&) override {
    return false;
  }

 private:
  static constexpr int kOutside = 0, kInTable = 1, kInEntry = 2, kInTranslations = 3;

  int depth_ = kOutside;
  std::string name_;
  LocalizationEntry entry_;
  Localization table_;
};

}  // namespace

std::optional<Localization> DecodeLocalization(std::string_view text) {
  LocalizationReader reader;
  // The parser would take a NUL for the end, and so overlook what follows it.
  if (text.find('\0') != std::string_view::npos) return std::nullopt;
  if (!text.empty() && !nlohmann::json::sax_parse(text, &reader)) return std::nullopt;
  return std::move(reader).Finish();
}

std::string EncodeLocalization(const Localization& table) {
  JsonWriter json(JsonWriter::kCompact);
  json.BeginArray();
  for (const auto& [id, entry] : table) {
    json.BeginObject();
    for (const auto& [name, text] : entry.members) json.Key(name).String(text);
    json.Key(kTranslationsMember).BeginObject();
    for (const auto& [locale, text] : entry.translations) json.Key(locale).String(text);
    json.EndObject().EndObject();
  }
  return json.EndArray().Finish();
}

}  // namespace gd::inline codec
