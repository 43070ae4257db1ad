#include "fuzz/triage/finding.h"

#include "core/support/file.h"
#include "core/support/hash.h"
#include "core/support/tree.h"
#include "fuzz/triage/describe.h"
#include "fuzz/triage/identity.h"
#include "fuzz/triage/operations.h"
#include "fuzz/triage/title.h"

#include <stddef.h>
#include <string.h>

#define RECORD_NAME "finding.json"
#define CODE_NAME "code.s"
#define REPORT_NAME "report.md"

// The reproducer for each SourceKind, and then the rest.
static const char *const file_names[] = {[SOURCE_IR] = "case.ll",
                                         [SOURCE_BITCODE] = "case.bc",
                                         [SOURCE_MIR] = "case.mir",
                                         CODE_NAME,
                                         REPORT_NAME,
                                         RECORD_NAME,
                                         "case.spvasm",
                                         "radv-compile.c"};

// The strings that go to JSON and come back as they are.
static const struct {
    const char *key;
    size_t offset;
    bool required;
} text_fields[] = {
    {"id", offsetof(Finding, id), true},
    {"title", offsetof(Finding, title), false},
    {"rule", offsetof(Finding, defect.rule), true},
    {"message", offsetof(Finding, defect.message), true},
    {"backend", offsetof(Finding, backend), true},
    {"version", offsetof(Finding, version), false},
    {"build_id", offsetof(Finding, build_id), false},
    {"pass", offsetof(Finding, pass), false},
    {"known_as", offsetof(Finding, known), false},
    {"upstream", offsetof(Finding, upstream), false},
    {"same_as", offsetof(Finding, same_as), false},
    {"could_not_check", offsetof(Finding, doubt), false},
    {"identity", offsetof(Finding, identity), true},
    {"operations", offsetof(Finding, operations), true},
    {"signature", offsetof(Finding, defect.signature), true},
    {"running_pass", offsetof(Finding, defect.pass), false},
    {"path", offsetof(Finding, path), true},
};

static const char **text_field(Finding *finding, size_t index) {
    return (const char **)((char *)finding + text_fields[index].offset);
}

const char *finding_id_of(Arena *arena, const char *identity) {
    return hash_name(arena, hash_string(identity));
}

bool finding_is_id(const char *name) {
    return strlen(name) == 2 * sizeof(uint64_t) && !name[strspn(name, "0123456789abcdef")];
}

void finding_set_identity(Arena *arena, Finding *finding, const char *identity) {
    finding->identity = identity;
    finding->id = finding_id_of(arena, identity);
}

Finding finding_new(Arena *arena, const BackendInfo *backend, const Trial *trial, const Defect *defect,
                    const char *pass) {
    const Case *test = trial->judged;
    Finding finding = {
        .operations = operations_of(arena, test),
        .defect = *defect,
        .backend = arena_strdup(arena, backend->name),
        .version = arena_strdup(arena, backend->version),
        .build_id = arena_strdup(arena, backend->build_id),
        .target = test->target,
        .dialect = backend->capabilities.dialect,
        .pass = pass ? pass : defect->pass,
        .path = test->path,
        .instructions = test->module ? (unsigned)ir_instruction_count(test->module) : 0,
        .hits = 1,
    };
    Onset onset = identity_onset(arena, test, pass, NULL, false);
    finding_set_identity(arena, &finding, identity_of(arena, test, defect, &onset));
    describe_code(arena, trial, defect, NULL, &finding.line);
    return finding;
}

bool finding_is_missing_feature(const Finding *finding) {
    return string_equal(finding->defect.rule, "missing-feature");
}

bool finding_is_of(const Finding *finding, const BackendInfo *backend) {
    return string_equal(finding->build_id, backend->build_id) &&
           string_equal(finding->backend, backend->name);
}

bool finding_shares_symptom(const Finding *a, const Finding *b) {
    return a->defect.kind == b->defect.kind && a->defect.severity == b->defect.severity &&
           string_equal(a->defect.rule, b->defect.rule) && string_equal(a->defect.pass, b->defect.pass);
}

bool finding_resembles(const Finding *unreduced, const Finding *reduced) {
    if (unreduced->defect.kind != DEFECT_MISCOMPILE || reduced->defect.kind != DEFECT_MISCOMPILE)
        return finding_shares_symptom(unreduced, reduced) &&
               (unreduced->defect.kind == DEFECT_PROPERTY ||
                operations_may_come_from(reduced->operations, unreduced->operations));
    // A finding with no operations, such as a lone store, would resemble all others.
    return (*reduced->operations || !*unreduced->operations) &&
           (unreduced->target.global_isel == reduced->target.global_isel || reduced->cause.switches.count) &&
           operations_may_come_from(reduced->operations, unreduced->operations);
}

json_t *finding_json(Arena *arena, const Finding *finding) {
    StringList words = target_llc_args(arena, &finding->target, finding->dialect);
    json_t *object = json_pack(
        "{s:o, s:s, s:s, s:s, s:o, s:b, s:i, s:b, s:b, s:b, s:i, s:I}", "id", json_text(finding->id), "kind",
        defect_kind_name(finding->defect.kind), "severity", severity_name(finding->defect.severity), "mcpu",
        finding->target.chip->name, "flags", json_text(join(arena, &words, " ")), "opt",
        finding->target.optimise_ir, "line", (int)finding->line, "known", finding->known != NULL, "reduced",
        finding->reduced, "stale", finding->stale, "instructions", (int)finding->instructions, "count",
        (json_int_t)finding->hits);
    json_object_set_new(object, "cause", cause_json(&finding->cause));
    json_object_set_new(object, "may_be_known", json_boolean(finding->may_be_known));
    json_object_set_new(object, "may_be_same_as", json_texts(&finding->alike));
    Finding copy = *finding;
    copy.title = title_of(arena, finding);
    for (size_t i = 0; i < COUNT_OF(text_fields); i++)
        json_object_set_new(object, text_fields[i].key, json_text(*text_field(&copy, i)));
    return object;
}

// The stored path is relative, so that the folder can be moved.
static bool write_record(Arena *arena, const char *folder, const Finding *finding, Error *error) {
    json_t *record = finding_json(arena, finding);
    json_object_set_new(record, "path", json_text(path_name(finding->path)));
    json_object_set_new(record, "format", json_integer(FINDING_FORMAT_VERSION));
    json_object_del(record, "count");
    json_object_del(record, "may_be_known");
    if (finding->unconfirmed)
        json_object_set_new(record, "unconfirmed", json_true());
    if (finding->turn)
        json_object_set_new(record, "turn", json_integer(finding->turn));
    if (finding->foreseen > 0)
        json_object_set_new(record, "foreseen", json_real(finding->foreseen));
    return json_write_file(path_join(arena, folder, RECORD_NAME), record, error);
}

bool finding_update(Arena *arena, const Finding *finding, Error *error) {
    return write_record(arena, path_folder(arena, finding->path), finding, error);
}

// A case that the backend cannot put in its own terms is a finding all the same.
bool finding_write_inputs(Arena *arena, Backend *backend, const Case *test, const char *path, Error *error) {
    InputFileList files;
    backend_inputs(arena, backend, test, path, &files, NULL);
    VEC_EACH (file, &files)
        if (!file_write_string(file->name, file->text, error))
            return false;
    return true;
}

static bool write_files(Arena *arena, const char *folder, Finding *finding, Backend *backend,
                        const Trial *trial, Error *error) {
    const Case *test = trial->judged;
    const char *name = path_name(finding->path), *reproducer = path_join(arena, folder, name);
    bool written =
        test->source && test->source_kind == SOURCE_BITCODE
            ? file_write(reproducer, test->source, test->source_size, error)
            : file_write_string(reproducer, case_print(arena, test, backend_dialect(backend)), error);
    Whereabouts where =
        !finding->reduced ? NO_WHEREABOUTS
        : finding->turn == TURN_SEARCH
            ? (Whereabouts){blame_find(arena, trial, &finding->defect, NULL, backend_capabilities(backend))}
            : whereabouts_of(arena, backend, finding, trial, NULL);
    finding->title = title_from_trial(arena, finding, trial, &where);
    const char *code = describe_code(arena, trial, &finding->defect, &where.blame, &finding->line);
    const char *report = describe_finding(arena, finding, backend, trial, &where, name);
    return written && finding_write_inputs(arena, backend, test, reproducer, error) &&
           (!code || file_write_string(path_join(arena, folder, CODE_NAME), code, error)) &&
           file_write_string(path_join(arena, folder, REPORT_NAME), report, error) &&
           write_record(arena, folder, finding, error);
}

static StringList own_names(Arena *arena) {
    StringList names = {0};
    for (size_t i = 0; i < COUNT_OF(file_names); i++)
        VEC_PUSH(arena, &names, file_names[i]);
    return names;
}

// Removes the draft, whether it is `ready` or not.
static bool install_draft(Arena *arena, const char *draft, bool ready, const char *folder, Error *error) {
    StringList own = own_names(arena);
    bool ok = ready && tree_replace(arena, draft, folder, &own, error);
    folder_remove(draft);
    return ok;
}

bool finding_save(Arena *arena, const char *folder, Finding *finding, Backend *backend, const Trial *trial,
                  Error *error) {
    const Case *test = trial->judged;
    finding->path = path_join(arena, folder, file_names[test->source ? test->source_kind : SOURCE_IR]);
    const char *draft = path_draft(arena, folder);
    folder_remove(draft);
    bool ready = folder_make(draft, error) && write_files(arena, draft, finding, backend, trial, error);
    return install_draft(arena, draft, ready, folder, error);
}

static bool add_each(Arena *arena, const char *from, const char *to, StringList names, Error *error) {
    VEC_EACH (name, &names)
        if (!tree_add(arena, path_join(arena, from, *name), path_join(arena, to, *name), error))
            return false;
    return true;
}

bool finding_copy(Arena *arena, const char *from, const Finding *copy, Error *error) {
    const char *to = path_folder(arena, copy->path), *draft = path_draft(arena, to);
    folder_remove(draft);
    bool ready = folder_make(draft, error) && add_each(arena, from, draft, own_names(arena), error) &&
                 write_record(arena, draft, copy, error);
    return install_draft(arena, draft, ready, to, error);
}

static StringList notes_in(Arena *arena, const char *folder) {
    StringList own = own_names(arena);
    return tree_foreign_names(arena, folder, &own);
}

bool finding_pass_on_notes(Arena *arena, const char *from, const char *to, Error *error) {
    return add_each(arena, from, to, notes_in(arena, from), error);
}

bool finding_has_notes(Arena *arena, const char *folder) {
    return notes_in(arena, folder).count > 0;
}

uint64_t finding_stamp(Arena *arena, const char *path) {
    return file_stamp(path_join(arena, path, RECORD_NAME));
}

bool finding_is_folder(Arena *arena, const char *path) {
    return file_exists(path_join(arena, path, RECORD_NAME));
}

bool finding_has_file(Arena *arena, const char *folder, const char *path) {
    for (size_t i = 0; i < COUNT_OF(file_names); i++)
        if (file_same(path_join(arena, folder, file_names[i]), path))
            return true;
    return false;
}

static bool read_target(Arena *arena, const json_t *record, Target *target, Error *error) {
    const char *line = json_get_text(arena, record, "flags");
    StringList words = split(arena, line ? line : "", " "), others = {0};
    TargetFlags flags = {.optimise_ir =
                             json_is_true(json_object_get(record, "opt")) ? CHOICE_YES : CHOICE_NO};
    VEC_EACH (word, &words) {
        FlagResult result = target_flags_parse(arena, &flags, *word, error);
        if (result == FLAG_BAD)
            return false;
        if (result == FLAG_UNKNOWN)
            VEC_PUSH(arena, &others, *word);
    }
    flags.flags = others.count ? join(arena, &others, " ") : NULL;
    return target_resolve(&flags, target, error);
}

static bool read_record(Arena *arena, const json_t *record, Finding *finding, Error *error) {
    if (json_get_number(record, "format") > FINDING_FORMAT_VERSION)
        return fail(error, "it was written by a newer wavefuzz");
    *finding = (Finding){
        .defect = defect_new(DEFECT_CRASH, NULL, NULL),
        .line = (unsigned)json_integer_value(json_object_get(record, "line")),
        .instructions = (unsigned)json_integer_value(json_object_get(record, "instructions")),
        .reduced = json_is_true(json_object_get(record, "reduced")),
        .unconfirmed = json_is_true(json_object_get(record, "unconfirmed")),
        .stale = json_is_true(json_object_get(record, "stale")),
        .turn =
            (TriageTurn)LESSER((unsigned)json_integer_value(json_object_get(record, "turn")), TURN_SEARCH),
        .foreseen = json_get_number(record, "foreseen"),
        .cause = cause_from_json(arena, json_object_get(record, "cause")),
        .hits = 1,
    };
    size_t index;
    json_t *item;
    json_array_foreach (json_object_get(record, "may_be_same_as"), index, item)
        if (json_is_string(item))
            VEC_PUSH(arena, &finding->alike, arena_strdup(arena, json_string_value(item)));
    for (size_t i = 0; i < COUNT_OF(text_fields); i++)
        if (!(*text_field(finding, i) = json_get_text(arena, record, text_fields[i].key)) &&
            text_fields[i].required)
            return fail(error, "it has no \"%s\"", text_fields[i].key);
    if (!defect_kind_parse(json_get_text(arena, record, "kind"), &finding->defect.kind))
        return fail(error, "its \"kind\" is unknown");
    if (string_equal(json_get_text(arena, record, "severity"), severity_name(SEVERITY_ADVISORY)))
        finding->defect.severity = SEVERITY_ADVISORY;
    finding->identity = identity_with_severity(arena, finding->identity, finding->defect.severity);
    const char *flags = json_get_text(arena, record, "flags");
    finding->dialect = flags && starts_with(flags, "-mtriple=amdgpu") ? RELEASE_CHIP_IN_TRIPLE : 0;
    return read_target(arena, record, &finding->target, error);
}

bool finding_load(Arena *arena, const char *path, Finding *finding, Error *error) {
    if (!finding_is_folder(arena, path))
        return fail(error, "%s is not a finding: it has no " RECORD_NAME, path);
    const char *record_path = path_join(arena, path, RECORD_NAME);
    json_t *record = json_read_file(record_path, error);
    if (!record)
        return false;
    Error cause;
    bool ok = read_record(arena, record, finding, &cause);
    json_decref(record);
    if (!ok)
        return fail(error, "cannot read %s: %s", record_path, cause.message);
    finding->path = path_join(arena, path, path_name(finding->path));
    return true;
}
