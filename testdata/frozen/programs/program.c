/* Written against the first release, and calls every function of its header. It never changes.
 * It runs in a copy of ../models, which it writes to. */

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

/* What the last call wrote, up to the size of this array. */
static char output[1 << 14];
static size_t output_size;

static int Collect(void* user, const char* data, size_t data_size) {
  const size_t room = sizeof output - 1 - output_size;
  const size_t taken = data_size < room ? data_size : room;
  CHECK(user == output);
  memcpy(output + output_size, data, taken);
  output_size += taken;
  output[output_size] = '\0';
  return 0;
}
static void* Emptied(void) {
  output[output_size = 0] = '\0';
  return output;
}
#define TO_OUTPUT Collect, Emptied(), &error

static gd_options* Options(const char* name, const char* value) {
  gd_options* options = NULL;
  OK(gd_options_new(NULL, &options, &error));
  OK(gd_options_set(options, GD_STR(name), GD_STR(value), &error));
  return options;
}

static gd_document* Open(const char* path) {
  gd_document* document = NULL;
  OK(gd_document_open(GD_STR(path), NULL, &document, &error));
  return document;
}

static gd_instance Find(const gd_document* document, const char* path) {
  gd_instance instance = 0;
  OK(gd_document_find(document, GD_STR(path), &instance, &error));
  return instance;
}

static int Cancel(void* user, const char* stage, size_t stage_size, uint64_t done, uint64_t total) {
  *(int*)user = stage != NULL && stage_size > 0 && (total == 0 || done <= total);
  return 1;
}

static void UseOptions(const gd_document* base) {
  static const char* const kOptions[] = {
      "max-bytes=1G",     "max-instances=99", "max-depth=9",   "raw=true",
      "ordered=true",     "ignore=Color",     "only=Car",      "scriptable=true",
      "tolerance=0.5",    "format=json",      "format=stat",   "format=markdown",
      "format=html",      "format=summary",   "format=text",   "color=true",
      "verbose=true",     "context=1",        "ours=Car",      "theirs=*",
      "encoding=binary",  "encoding=xml",     "encoding=auto", "compression=lz4",
      "compression=zstd", "compression=none", "threads=1"};
  gd_options* options = Options("raw", "false");
  gd_options* copy = NULL;
  int was_called = 0;
  OK(gd_options_new(options, &copy, &error));
  for (size_t index = 0; index < sizeof kOptions / sizeof *kOptions; ++index) {
    const char *name = kOptions[index], *value = strchr(name, '=') + 1;
    OK(gd_options_set(copy, name, (size_t)(value - name) - 1, GD_STR(value), &error));
  }
  CHECK(gd_options_set(copy, GD_STR("raw"), GD_STR("maybe"), NULL) == GD_ERROR_ARGUMENT);

  OK(gd_file_write(GD_STR("a.toml"), GD_STR("ordered = true"), &error));
  OK(gd_options_read_config(options, GD_STR("a.toml"), &error));
  OK(gd_options_find_config(options, GD_STR("base.rbxmx"), &error));
  OK(gd_document_dump(base, options, TO_OUTPUT));
  CHECK(strstr(output, "#goldendiff 1 ordered\n\nModel Car\n") == output);

  OK(gd_options_set_progress(options, Cancel, &was_called, &error));
  CHECK(gd_document_dump(base, options, Collect, output, NULL) == GD_ERROR_CANCELLED && was_called);
  gd_options_free(options);
  gd_options_free(copy);
}

static void UseErrors(void) {
  gd_options* shallow = Options("max-depth", "1");
  gd_document* document = NULL;
  CHECK(gd_document_open(GD_STR("absent"), NULL, &document, NULL) == GD_ERROR_NOT_FOUND);
  CHECK(gd_document_open(GD_STR("base.rbxmx"), shallow, &document, NULL) == GD_ERROR_LIMIT);
  CHECK(gd_file_write(GD_STR("."), GD_STR("x"), NULL) == GD_ERROR_IO);
  CHECK(gd_document_decode(GD_STR("#goldendiff 999999\n"), NULL, 0, NULL, &document, NULL) ==
        GD_ERROR_UNSUPPORTED);
  gd_document_decode(GD_STR("#goldendiff 1\nPart"), GD_STR("cut"), NULL, &document, &error);
  CHECK(document == NULL && gd_error_status(error) == GD_ERROR_DAMAGED);
  CHECK(Is(gd_error_file(error, &size), "cut") && strlen(gd_error_message(error, &size)) > 0);
  CHECK(gd_error_line(error) == 2 && gd_error_offset(error) == -1);
  gd_error_free(error);
  error = NULL;
  gd_options_free(shallow);
}

static void UseDocuments(const gd_document* base) {
  static const char kCoerced[] =
      "<roblox version='4'><Item class='Part'><Properties><bool name='Anchored'>maybe</bool>"
      "</Properties></Item></roblox>";
  const gd_instance car = gd_instance_first_child(base, GD_NO_INSTANCE);
  const gd_instance body = Find(base, "Car.Body");
  gd_document* other = NULL;
  CHECK(gd_document_encoding(base) == GD_ENCODING_XML && gd_document_instance_count(base) == 18);
  CHECK(car == 0 && body == 1 && gd_instance_parent(base, body) == car);
  CHECK(gd_instance_next_sibling(base, body) == Find(base, "Car.Nose"));
  CHECK(Find(base, "Car.Absent") == GD_NO_INSTANCE);
  CHECK(Is(gd_instance_class_name(base, body, &size), "Part"));
  CHECK(Is(gd_instance_name(base, body, &size), "Body"));
  OK(gd_instance_path(base, 4, TO_OUTPUT));
  CHECK(strcmp(output, "Car[\"Drive v2\"]") == 0);

  OK(gd_document_encode(base, NULL, TO_OUTPUT));
  CHECK(strstr(output, "<roblox ") == output);
  OK(gd_document_save(base, GD_STR("saved.rbxm"), NULL, &error));
  other = Open("saved.rbxm");
  CHECK(gd_document_encoding(other) == GD_ENCODING_BINARY);
  gd_document_free(other);

  OK(gd_document_decode(GD_STR(kCoerced), GD_STR("coerced"), NULL, &other, &error));
  CHECK(gd_document_warning_count(other) == 1 && gd_document_warning(other, 0, &size) && size > 0);
  gd_document_free(other);
}

static void UseValues(const gd_document* base) {
  gd_values* values = NULL;
  const gd_value* value = NULL;
  const double* numbers = NULL;
  OK(gd_instance_properties(base, 1, &values, &error));
  value = gd_values_find(values, GD_STR("Size"));
  numbers = gd_value_numbers(value, &size);
  CHECK(gd_value_kind(value) == GD_KIND_NUMBERS && size == 3 && numbers[2] == 8);
  CHECK(Is(gd_value_type(value, &size), "Vector3"));
  OK(gd_value_text(value, TO_OUTPUT));
  CHECK(strcmp(output, "Vector3(4, 1, 8)") == 0);
  value = gd_values_find(values, GD_STR("Material"));
  CHECK(gd_value_kind(value) == GD_KIND_ENUM && gd_value_integer(value) == 1088);
  CHECK(Is(gd_value_string(value, &size), "Metal") && Is(gd_value_type(value, &size), "Material"));
  value = gd_values_find(values, GD_STR("CanCollide"));
  CHECK(gd_value_kind(value) == GD_KIND_BOOL && gd_value_integer(value) == 1);
  CHECK(gd_value_kind(gd_values_find(values, GD_STR("RootPriority"))) == GD_KIND_INTEGER);
  CHECK(gd_value_kind(gd_values_find(values, GD_STR("Absent"))) == GD_KIND_NONE);
  gd_values_free(values);

  OK(gd_instance_properties(base, 0, &values, &error));
  value = gd_values_find(values, GD_STR("PrimaryPart"));
  CHECK(gd_value_kind(value) == GD_KIND_INSTANCE && gd_value_instance(value) == 1);
  gd_values_free(values);

  OK(gd_instance_attributes(base, 1, &values, &error));
  value = gd_values_at(values, 0);
  CHECK(gd_values_count(values) == 1 && Is(gd_value_name(value, &size), "Speed"));
  CHECK(gd_value_kind(value) == GD_KIND_FLOAT && *gd_value_numbers(value, &size) == 40);
  gd_values_free(values);

  OK(gd_instance_tags(base, 1, &values, &error));
  value = gd_values_at(values, 0);
  CHECK(gd_value_kind(value) == GD_KIND_STRING && Is(gd_value_string(value, &size), "red"));
  gd_values_free(values);

  OK(gd_printable(GD_STR("a\nb"), TO_OUTPUT));
  CHECK(strcmp(output, "a\\nb") == 0);
}

static void CheckChange(const gd_diff* diff, size_t index) {
  const gd_instance old_instance = gd_change_instance(diff, index, GD_OLD);
  const gd_instance new_instance = gd_change_instance(diff, index, GD_NEW);
  gd_values* values = NULL;
  CHECK((old_instance == GD_NO_INSTANCE) == (gd_change_operation(diff, index) == GD_OPERATION_ADD));
  CHECK(gd_change_descendant_count(diff, index) == (old_instance == GD_NO_INSTANCE));
  if (!Is(gd_change_property(diff, index, &size), "Anchored")) return;
  OK(gd_change_values(diff, index, &values, &error));
  CHECK(old_instance == 1 && new_instance == 1);
  CHECK(gd_value_integer(gd_values_at(values, GD_OLD)) == 0);
  CHECK(gd_value_integer(gd_values_at(values, GD_NEW)) == 1);
  gd_values_free(values);
}

static void UseDiffs(const gd_document* base) {
  gd_options* json = Options("format", "json");
  gd_options* nowhere = Options("only", "Nowhere");
  gd_diff* diff = NULL;
  gd_document* ours = NULL;
  gd_diff_list* list = NULL;
  size_t counts[GD_OPERATION_REORDER + 1] = {0};
  OK(gd_diff_files(GD_STR("base.rbxmx"), GD_STR("ours.rbxmx"), NULL, &diff, &error));
  for (size_t index = 0; index < gd_diff_change_count(diff); ++index) {
    CHECK(gd_change_operation(diff, index) <= GD_OPERATION_SET);
    ++counts[gd_change_operation(diff, index)];
    CheckChange(diff, index);
  }
  CHECK(counts[GD_OPERATION_ADD] == 2 && counts[GD_OPERATION_REMOVE] == 1);
  CHECK(counts[GD_OPERATION_MOVE] == 2 && counts[GD_OPERATION_RENAME] == 1);
  CHECK(counts[GD_OPERATION_SET] == 7);
  CHECK(gd_diff_hidden_count(diff) == 1 && gd_diff_unchecked_count(diff, GD_OLD) == 0);
  OK(gd_diff_report(diff, json, TO_OUTPUT));
  CHECK(strstr(output, "\"changes\""));

  OK(gd_diff_list_new(&list, &error));
  OK(gd_diff_list_add(list, GD_STR("a"), GD_STR("b"), diff, &error));
  OK(gd_diff_list_add_unreadable(list, GD_STR("c"), GD_STR("why"), &error));
  CHECK(gd_diff_list_different_count(list) == 1 && gd_diff_list_unreadable_count(list) == 1);
  CHECK(Is(gd_diff_list_error(list, 0, &size), "why"));
  OK(gd_diff_list_report(list, json, TO_OUTPUT));
  CHECK(strstr(output, "\"old_name\""));
  gd_diff_list_free(list);
  OK(gd_diff_folders(GD_STR("."), GD_STR("."), NULL, &list, &error));
  CHECK(list != NULL && gd_diff_list_different_count(list) == 0);
  gd_diff_list_free(list);

  OK(gd_diff_document(diff, GD_NEW, &ours, &error));
  gd_diff_free(diff);
  OK(gd_diff_documents(base, ours, nowhere, &diff, &error));
  CHECK(gd_diff_change_count(diff) == 0 && gd_diff_warning_count(diff) == 1);
  CHECK(gd_diff_warning(diff, 0, &size) && size > 0);
  gd_diff_free(diff);
  gd_document_free(ours);
  gd_options_free(json);
  gd_options_free(nowhere);
}

static int CountEdit(void* user, size_t old_begin, size_t old_end, size_t new_begin,
                     size_t new_end) {
  CHECK(old_begin == 1 && old_end == 2 && new_begin == 1 && new_end == 3);
  ++*(int*)user;
  return 0;
}

static void UseSequences(void) {
  const uint32_t old_tokens[] = {1, 2, 3}, new_tokens[] = {1, 8, 9, 3};
  int count = 0;
  OK(gd_myers_tokens(old_tokens, 3, new_tokens, 4, NULL, CountEdit, &count, &error));
  OK(gd_myers_lines(GD_STR("a\nb\nc\n"), GD_STR("a\nx\ny\nc\n"), NULL, CountEdit, &count, &error));
  CHECK(count == 2);
}

static void UseMerges(const gd_document* base) {
  gd_document *ours = Open("ours.rbxmx"), *theirs = Open("theirs.rbxmx"), *merged = NULL;
  gd_merge* merge = NULL;
  OK(gd_merge_documents(base, ours, theirs, NULL, &merge, &error));
  CHECK(gd_merge_conflict_count(merge) == 5 && gd_merge_warning_count(merge) == 0);
  CHECK(Is(gd_merge_warning(merge, 0, &size), ""));
  OK(gd_merge_report(merge, NULL, TO_OUTPUT));
  CHECK(strstr(output, "Transparency"));
  OK(gd_merge_document(merge, &merged, &error));
  gd_merge_free(merge);
  CHECK(Find(merged, "GoldendiffConflicts") != GD_NO_INSTANCE);
  gd_document_free(merged);
  gd_document_free(ours);
  gd_document_free(theirs);
}

static int CountModel(void* user, const char* name, size_t name_size, gd_document* model) {
  size = name_size;
  *(int*)user += Is(name, "CFrame") && gd_document_instance_count(model) > 0;
  gd_document_free(model);
  return 0;
}

static void UseGenerators(void) {
  gd_document *place = NULL, *edited = NULL;
  int count = 0;
  OK(gd_generate_place(1, 200, NULL, &place, &error));
  CHECK(gd_document_instance_count(place) == 200);
  CHECK(gd_document_encoding(place) == GD_ENCODING_NONE);
  OK(gd_generate_edits(place, 2, 3, NULL, &edited, TO_OUTPUT));
  CHECK(edited != NULL && strstr(output, "\"edits\""));
  OK(gd_generate_edge_cases(NULL, CountModel, &count, &error));
  CHECK(count == 1);
  gd_document_free(place);
  gd_document_free(edited);
}

static int Judge(void* user, const char* report, size_t report_size, size_t index, size_t count,
                 gd_verdict* verdict) {
  CHECK(report != NULL && report_size > 0 && index == 0 && count == 1);
  *verdict = *(gd_verdict*)user;
  return 0;
}

static int CountUnit(void* user, int expected, const char* const* names, const size_t* name_sizes,
                     size_t count) {
  size = name_sizes[count - 1];
  CHECK(Is(names[count - 1], count == 1 ? "Car" : "Bomb") && expected == (count == 1));
  ++*(int*)user;
  return 0;
}

static void UseSuites(void) {
  gd_verdict verdicts[] = {GD_VERDICT_SKIP, GD_VERDICT_REJECT, GD_VERDICT_QUIT, GD_VERDICT_ACCEPT};
  gd_suite* suite = NULL;
  gd_results* results = NULL;
  int count = 0;
  OK(gd_file_write(GD_STR("base.rbxmx.golden"), GD_STR("#-unit: Car.Bomb\n"), &error));
  OK(gd_units_visit(GD_STR("base.rbxmx"), NULL, CountUnit, &count, &error));
  CHECK(count == 2);

  OK(gd_suite_new(&suite, &error));
  OK(gd_suite_set(suite, GD_STR("path"), GD_STR("."), &error));
  OK(gd_suite_set(suite, GD_STR("filter"), GD_STR("base"), &error));
  OK(gd_suite_set(suite, GD_STR("shard"), GD_STR("1/1"), &error));
  OK(gd_suite_set(suite, GD_STR("exec"), GD_STR("cat {}"), &error));
  OK(gd_suite_set(suite, GD_STR("timeout"), GD_STR("600"), &error));
  OK(gd_suite_set(suite, GD_STR("halt-on-failure"), GD_STR("true"), &error));
  OK(gd_suite_set(suite, GD_STR("pass-with-no-tests"), GD_STR("false"), &error));
  OK(gd_suite_set(suite, GD_STR("prune"), GD_STR("true"), &error));
  for (size_t index = 0; index < 4; ++index) {
    OK(gd_suite_update(suite, NULL, Judge, &verdicts[index], &results, &error));
    CHECK(gd_results_ok(results) == (verdicts[index] == GD_VERDICT_ACCEPT));
    gd_results_free(results);
  }
  OK(gd_suite_check(suite, NULL, &results, &error));
  OK(gd_results_report(results, NULL, TO_OUTPUT));
  CHECK(gd_results_ok(results) && output_size > 0);
  OK(gd_results_junit(results, TO_OUTPUT));
  CHECK(strstr(output, "tests=\"3\""));
  gd_results_free(results);
  gd_suite_free(suite);

  OK(gd_file_write(GD_STR("list.toml"), GD_STR("[[source]]\npath = '.'"), &error));
  OK(gd_suite_new(&suite, &error));
  OK(gd_suite_set(suite, GD_STR("path"), GD_STR("list.toml"), &error));
  OK(gd_suite_set(suite, GD_STR("cache"), GD_STR("clones"), &error));
  OK(gd_suite_corpus(suite, 1, NULL, &results, &error));
  CHECK(gd_results_ok(results) && remove("list.record.toml") == 0);
  gd_results_free(results);
  gd_suite_free(suite);
}

int main(void) {
  gd_document* base = Open("base.rbxmx");
  CHECK(strchr(gd_version(), '.'));
  UseOptions(base);
  UseErrors();
  UseDocuments(base);
  UseValues(base);
  UseDiffs(base);
  UseSequences();
  UseMerges(base);
  UseGenerators();
  UseSuites();
  OK(gd_schema_scriptable_json(TO_OUTPUT));
  CHECK(output[0] == '{');
  gd_document_free(base);
  return 0;
}
