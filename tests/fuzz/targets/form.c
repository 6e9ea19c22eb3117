#include "fuzz.h"
#include "web/http/fields.h"
#include "web/http/multipart.h"
#include "web/support/files.h"
#include "web/support/try.h"

/* The frontend's templates are linked here without its built-in files. */
const web_file web_assets[] = {{0}};

/* The fields, with the name and the size of each file; or NULL for a body that is refused. */
static json_t *read_multipart(wa_str input, size_t step)
{
    SCOPED(json) json_t *fields = json_object();
    SCOPED(json) json_t *files = json_array();
    web_multipart *reader;
    const web_upload *upload;
    REQUIRE(web_multipart_new(&reader, fields, "multipart/form-data; boundary=b") == WEBARC_OK);
    webarc_status status = WEBARC_OK;
    for (size_t at = 0; at < input.len && status == WEBARC_OK; at += step)
        status = web_multipart_feed(reader, input.data + at, WA_MIN(step, input.len - at));
    bool is_whole = status == WEBARC_OK && web_multipart_is_whole(reader);
    for (size_t i = 0; (upload = web_multipart_upload(reader, i)); i++) {
        REQUIRE(upload->name[0] && upload->name[0] != '.' && !strpbrk(upload->name, "/\\\n"));
        REQUIRE(json_array_append_new(
                    files, json_pack("[sI]", upload->name, (json_int_t)upload->size)) == 0);
    }
    web_multipart_free(reader);
    return is_whole ? json_pack("[OO]", fields, files) : NULL;
}

void fuzz_form(wa_str input)
{
    SCOPED(json) json_t *whole = read_multipart(input, input.len);
    SCOPED(json) json_t *in_pieces = read_multipart(input, 1 + input.len % 7);
    REQUIRE(whole ? json_equal(whole, in_pieces) : !in_pieces);

    SCOPED(json) json_t *fields = json_object();
    webarc_status status = web_fields_read(fields, input.data, input.len);
    REQUIRE(status == WEBARC_OK || status == WEBARC_ERR_INVALID);
}
