/* Written against the second release, and calls every function that it added. It never changes.
 * It runs in a copy of ../models and models. */

#include <goldendiff.h>
#include <stdio.h>
#include <stdlib.h>

static gd_error* error;

static void Check(int holds, int line, const char* condition) {
  if (holds) return;
  fprintf(stderr, "line %d: %s\n%s\n", line, condition, gd_error_message(error, NULL));
  exit(1);
}
#define CHECK(condition) Check((condition) != 0, __LINE__, #condition)
#define OK(call) CHECK((call) == GD_OK)

/* For a call that returns a string and puts its size in `size`. */
static size_t size;
static int Is(const char* text, const char* expected) {
  return size == strlen(expected) && memcmp(text, expected, size) == 0;
}

static int CountBytes(void* user, const char* data, size_t data_size) {
  *(size_t*)user += data != NULL ? data_size : 0;
  return 0;
}

static gd_document* Open(const char* path) {
  gd_document* document = NULL;
  OK(gd_document_open(GD_STR(path), NULL, &document, &error));
  return document;
}

static gd_instance Select(const gd_document* document, const char* path) {
  gd_instance instance = 0;
  OK(gd_document_select(document, GD_STR(path), NULL, &instance, &error));
  return instance;
}

static void UseHistory(const gd_document* base, const gd_document* ours) {
  const gd_instance body = Select(base, "Car.Body");
  gd_instance replaced = 0;
  gd_document* result = NULL;
  gd_values* values = NULL;
  size_t written = 0;
  CHECK(body == 1 && Select(base, "Car.Absent") == GD_NO_INSTANCE);
  OK(gd_document_extract(base, &body, 1, NULL, &result, &error));
  CHECK(gd_document_instance_count(result) == 2 && Select(result, "Body.Logo") == 1);
  OK(gd_document_save_warnings(result, GD_STR("a.rbxm"), NULL, CountBytes, &written, &error));
  CHECK(written == 0);
  gd_document_free(result);

  OK(gd_document_restore(ours, base, &body, 1, NULL, &replaced, &result, &error));
  CHECK(replaced == Select(ours, "Car.Body") && Select(result, "Car.Body.Logo") != GD_NO_INSTANCE);
  OK(gd_instance_content(result, Select(result, "Car.Body"), NULL, &values, &error));
  CHECK(*gd_value_numbers(gd_values_find(values, GD_STR("@Speed")), &size) == 40);
  gd_values_free(values);
  gd_document_free(result);
}

static void UseCauses(const gd_diff* diff) {
  gd_causes* causes = NULL;
  size_t total = 0;
  OK(gd_diff_causes(diff, NULL, &causes, &error));
  for (size_t index = 0; index < gd_causes_count(causes); ++index) {
    size_t count = 0;
    CHECK(gd_cause_kind(causes, index, &size) && size > 0);
    CHECK(gd_cause_text(causes, index, &size) && size > 0);
    CHECK(*gd_cause_facts(causes, index, &size) == '{');
    CHECK(*gd_cause_changes(causes, index, &count) < gd_diff_change_count(diff));
    total += count;
  }
  CHECK(total == gd_diff_change_count(diff));
  gd_causes_free(causes);
}

static void UseDiffs(const gd_document* base, const gd_document* ours) {
  gd_diff *diff = NULL, *narrowed = NULL;
  OK(gd_diff_documents(base, ours, NULL, &diff, &error));
  CHECK(gd_diff_partner(diff, GD_OLD, Select(base, "Car.Nose")) == Select(ours, "Car.Hood"));
  CHECK(gd_diff_partner(diff, GD_NEW, Select(ours, "Car.Horn")) == GD_NO_INSTANCE);
  CHECK(!gd_diff_in_doubt(diff, GD_OLD, 1));
  OK(gd_diff_narrow(diff, 1, 1, GD_STR("Anchored"), &narrowed, &error));
  CHECK(gd_diff_change_count(narrowed) == 1);
  gd_diff_free(narrowed);
  UseCauses(diff);
  gd_diff_free(diff);
}

static void UseArrivals(void) {
  static const char* const kKinds[] = {"script",  "asset",  "require", "loadstring",
                                       "getfenv", "remote", "setting"};
  gd_diff* diff = NULL;
  gd_diff_list* list = NULL;
  OK(gd_diff_files(GD_STR("causes_old.golden"), GD_STR("causes_new.golden"), NULL, &diff, &error));
  OK(gd_diff_list_new(&list, &error));
  OK(gd_diff_list_add(list, GD_STR("a"), GD_STR("a"), diff, &error));
  OK(gd_diff_list_add(list, GD_STR("b"), GD_STR("b"), diff, &error));
  for (size_t index = 0; index < sizeof kKinds / sizeof *kKinds; ++index) {
    size_t count = 0, total = 0;
    OK(gd_diff_count_arrivals(diff, GD_STR(kKinds[index]), &count, &error));
    OK(gd_diff_list_count_arrivals(list, GD_STR(kKinds[index]), &total, &error));
    CHECK(count == 1 && total == 2);
  }
  gd_diff_list_free(list);
  gd_diff_free(diff);
}

static int FieldIs(const gd_merge* merge, size_t index, gd_conflict_field field, const char* text) {
  return Is(gd_conflict_text(merge, index, field, &size), text);
}

/* Gives theirs the conflict over a property, a new source to the script, and ours the rest. */
static void Decide(const gd_merge* merge, size_t index, gd_options* options) {
  gd_choice choice = GD_CHOICE_OURS;
  const char* key = NULL;
  if (FieldIs(merge, index, GD_CONFLICT_KIND, "property")) {
    CHECK(FieldIs(merge, index, GD_CONFLICT_PATH, "Car.Body"));
    CHECK(FieldIs(merge, index, GD_CONFLICT_PROPERTY, "Transparency"));
    CHECK(FieldIs(merge, index, GD_CONFLICT_BASE, "0"));
    CHECK(FieldIs(merge, index, GD_CONFLICT_OURS, "0.5"));
    CHECK(FieldIs(merge, index, GD_CONFLICT_THEIRS, "1"));
    CHECK(!gd_conflict_offers(merge, index, GD_CHOICE_BOTH));
    choice = GD_CHOICE_THEIRS;
  } else if (!FieldIs(merge, index, GD_CONFLICT_MARKED_SOURCE, "")) {
    CHECK(gd_conflict_offers(merge, index, GD_CHOICE_BOTH));
    choice = GD_CHOICE_SOURCE;
  }
  CHECK(gd_conflict_offers(merge, index, choice));
  key = gd_conflict_text(merge, index, GD_CONFLICT_KEY, &size);
  OK(gd_options_decide(options, key, size, choice, GD_STR("return 1"), &error));
}

static int HasConflicts(const gd_merge* merge) {
  gd_document* merged = NULL;
  int has_conflicts = 0;
  OK(gd_merge_document(merge, &merged, &error));
  has_conflicts = gd_document_has_conflicts(merged);
  gd_document_free(merged);
  return has_conflicts;
}

static void UseMerges(const gd_document* base, const gd_document* ours) {
  gd_document* theirs = Open("theirs.rbxmx");
  gd_options* options = NULL;
  gd_merge* merge = NULL;
  size_t written = 0;
  OK(gd_options_new(NULL, &options, &error));
  OK(gd_options_set(options, GD_STR("hunks"), GD_STR("false"), &error));
  OK(gd_options_set(options, GD_STR("reuse"), GD_STR("true"), &error));
  OK(gd_options_set(options, GD_STR("make-base"), GD_STR("false"), &error));
  OK(gd_options_set(options, GD_STR("either-side"), GD_STR("Part.Color"), &error));
  OK(gd_merge_documents(base, ours, theirs, options, &merge, &error));
  CHECK(HasConflicts(merge) && gd_conflict_group(merge, 0) != gd_conflict_group(merge, 4));
  OK(gd_conflict_report(merge, 0, 2, CountBytes, &written, &error));
  CHECK(written > 0);
  for (size_t index = 0; index < gd_merge_conflict_count(merge); ++index) {
    Decide(merge, index, options);
  }
  gd_merge_free(merge);
  OK(gd_merge_documents(base, ours, theirs, options, &merge, &error));
  CHECK(gd_merge_conflict_count(merge) == 0 && !HasConflicts(merge));
  gd_merge_free(merge);
  gd_options_free(options);
  gd_document_free(theirs);
}

int main(void) {
  gd_document *base = Open("base.rbxmx"), *ours = Open("ours.rbxmx");
  UseHistory(base, ours);
  UseDiffs(base, ours);
  UseArrivals();
  UseMerges(base, ours);
  gd_document_free(base);
  gd_document_free(ours);
  return 0;
}
