#include "fuzz/report/diagnostic.h"

#include "core/support/hash.h"
#include "core/support/terminal.h"
#include "core/support/text.h"
#include "oracle/verify/rule.h"
#include "oracle/verify/verify.h"

#include <ctype.h>
#include <string.h>

static bool is_error(const Diagnostic *diagnostic) {
    return diagnostic->defect->severity == SEVERITY_ERROR;
}

static void print_heading(Arena *arena, const Diagnostic *diagnostic, const Inst *inst, Colour colour,
                          const char *label) {
    const char *place = arena_printf(arena, "%s:%s:", diagnostic->program->path, verify_place(arena, inst));
    printf("%s %s ", terminal_paint(arena, stdout, COLOUR_BOLD, place),
           terminal_paint(arena, stdout, colour, label));
}

void diagnostic_print(Arena *arena, const Diagnostic *diagnostic) {
    const Defect *defect = diagnostic->defect;
    print_heading(arena, diagnostic, diagnostic->inst, is_error(diagnostic) ? COLOUR_RED : COLOUR_YELLOW,
                  is_error(diagnostic) ? "error:" : "advisory:");
    printf("%s [%s]\n", defect->message, defect->rule);
    if (diagnostic->producer) {
        print_heading(arena, diagnostic, diagnostic->producer, COLOUR_DIM, "note:");
        printf("it starts with this %s, in %s\n", diagnostic->producer->mnemonic, defect->function);
    } else if (!diagnostic->inst->line) {
        print_heading(arena, diagnostic, diagnostic->inst, COLOUR_DIM, "note:");
        printf("in %s\n", defect->function);
    }
    fputs(defect->detail, stdout);
}

static json_t *place_json(const Inst *inst) {
    return json_pack("{s:I, s:I, s:o}", "line", (json_int_t)inst->line, "address", (json_int_t)inst->address,
                     "instruction", json_text(inst->text));
}

json_t *diagnostic_json(Arena *arena, const Diagnostic *diagnostic) {
    const Defect *defect = diagnostic->defect;
    const Program *program = diagnostic->program;
    uint64_t id = hash_pair(hash_pair(hash_string(program->path), hash_string(program->chip->name)),
                            hash_pair(hash_string(defect->rule), diagnostic->inst->address));
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:s, s:o, s:n, s:s, s:o, s:b, s:o, s:o, s:o, s:o}", "id",
                  hash_name(arena, id), "kind", defect_kind_name(defect->kind), "rule", defect->rule,
                  "severity", severity_name(defect->severity), "message", json_text(defect->message),
                  "backend", "mcpu", program->chip->name, "path", json_text(program->path), "known", false,
                  "function", json_text(defect->function), "signature", json_text(defect->signature),
                  "detail", json_text(defect->detail), "producer",
                  diagnostic->producer ? place_json(diagnostic->producer) : json_null());
    json_object_update_new(object, place_json(diagnostic->inst));
    return object;
}

// ---- SARIF

static json_t *uri_of(const char *path) {
    Arena *arena = arena_new();
    Text uri = text_new(arena);
    text_add(&uri, path[0] == '/' ? "file://" : "");
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        text_printf(&uri, (*at < 0x80 && isalnum(*at)) || strchr("/-._~", *at) ? "%c" : "%%%02X", *at);
    json_t *value = json_string(uri.data);
    arena_free(arena);
    return value;
}

static json_t *sarif_location(const Diagnostic *diagnostic, const Inst *inst) {
    json_t *place = json_pack("{s:{s:o}}", "artifactLocation", "uri", uri_of(diagnostic->program->path));
    if (inst->line)
        json_object_set_new(place, "region", json_pack("{s:I}", "startLine", (json_int_t)inst->line));
    else
        json_object_set_new(place, "address",
                            json_pack("{s:I}", "absoluteAddress", (json_int_t)inst->address));
    return json_pack("{s:o, s:[{s:o, s:s}], s:{s:o}}", "physicalLocation", place, "logicalLocations", "name",
                     json_text(diagnostic->defect->function), "kind", "function", "message", "text",
                     json_text(inst->text));
}

json_t *diagnostic_sarif(const Diagnostic *diagnostic) {
    const Defect *defect = diagnostic->defect;
    json_t *result =
        json_pack("{s:s, s:s, s:{s:o}, s:[o], s:{s:o}}", "ruleId", defect->rule, "level",
                  is_error(diagnostic) ? "error" : "warning", "message", "text", json_text(defect->message),
                  "locations", sarif_location(diagnostic, diagnostic->inst), "properties", "detail",
                  json_text(defect->detail));
    if (diagnostic->producer)
        json_object_set_new(result, "relatedLocations",
                            json_pack("[o]", sarif_location(diagnostic, diagnostic->producer)));
    return result;
}

json_t *sarif_log(json_t *results, json_t *gaps, const char *version) {
    json_t *rules = json_array(), *notifications = json_array();
    for (RuleId id = 0; id < RULE_COUNT; id++)
        json_array_append_new(rules, json_pack("{s:s, s:{s:s}}", "id", rule_at(id)->id, "shortDescription",
                                               "text", rule_at(id)->summary));
    for (size_t i = 0; i < json_array_size(gaps); i++)
        json_array_append_new(notifications, json_pack("{s:s, s:{s:O}}", "level", "warning", "message",
                                                       "text", json_array_get(gaps, i)));
    json_decref(gaps);
    return json_pack("{s:s, s:s, s:[{s:{s:{s:s, s:s, s:o}}, s:[{s:b, s:o}], s:o}]}", "$schema",
                     "https://json.schemastore.org/sarif-2.1.0.json", "version", "2.1.0", "runs", "tool",
                     "driver", "name", "wavefuzz", "version", version, "rules", rules, "invocations",
                     "executionSuccessful", true, "toolExecutionNotifications", notifications, "results",
                     results);
}
