#include "publish/export/bag.h"

#include <inttypes.h>

#include "base/clock.h"

#define MANIFEST_NAME "manifest-sha256.txt"

webarc_status wa_bag_open_file(wa_sink *file, const wa_bag *bag, const char *path)
{
    WA_BUF(whole);
    wa_buf_printf(&whole, "%s/%s", bag->folder, path);
    WA_TRY(wa_buf_status(&whole));
    char *slash = strrchr(whole.data, '/');
    *slash = '\0';
    WA_TRY(wa_path_make_folders(whole.data));
    *slash = '/';
    return wa_sink_open_file(file, whole.data);
}

webarc_status wa_bag_end_file(wa_sink *file, wa_bag *bag, const char *path)
{
    WA_BUF(line);
    bool is_payload = wa_str_starts(wa_str_of(path), WA_STR("data/"));
    WA_TRY(wa_sink_end(file));
    bag->payload_files += is_payload;
    bag->payload_bytes += is_payload ? file->size : 0;
    wa_buf_printf(&line, "%s  %s\n", wa_digest_digits(&file->digest).text, path);
    WA_TRY(wa_buf_status(&line));
    return wa_sink_add(is_payload ? &bag->manifest : &bag->tag_manifest, wa_buf_str(&line));
}

webarc_status wa_bag_drop_file(const wa_bag *bag, const char *path)
{
    WA_BUF(whole);
    wa_buf_printf(&whole, "%s/%s", bag->folder, path);
    WA_TRY(wa_buf_status(&whole));
    return wa_path_remove(whole.data);
}

webarc_status wa_bag_add_text(wa_bag *bag, const char *path, const wa_buf *text)
{
    WA_SINK(file);
    WA_TRY(wa_buf_status(text));
    WA_TRY(wa_bag_open_file(&file, bag, path));
    WA_TRY(wa_sink_add(&file, wa_buf_str(text)));
    return wa_bag_end_file(&file, bag, path);
}

webarc_status wa_bag_begin(wa_bag *bag)
{
    WA_BUF(declaration);
    WA_TRY(wa_bag_open_file(&bag->manifest, bag, MANIFEST_NAME));
    WA_TRY(wa_bag_open_file(&bag->tag_manifest, bag, "tag" MANIFEST_NAME));
    wa_buf_add_text(&declaration, "BagIt-Version: 1.0\nTag-File-Character-Encoding: UTF-8\n");
    return wa_bag_add_text(bag, "bagit.txt", &declaration);
}

webarc_status wa_bag_finish(wa_bag *bag, const char *description)
{
    WA_BUF(info);
    wa_buf_printf(&info,
                  "Bag-Software-Agent: libwebarc/%s\nBagging-Date: %.10s\n"
                  "External-Description: %s\nPayload-Oxum: %" PRId64 ".%" PRId64 "\n",
                  webarc_version(), wa_time_rfc3339(wa_now()).text, description, bag->payload_bytes,
                  bag->payload_files);
    WA_TRY(wa_bag_add_text(bag, "bag-info.txt", &info));
    WA_TRY(wa_bag_end_file(&bag->manifest, bag, MANIFEST_NAME));
    return wa_sink_end(&bag->tag_manifest);
}

void wa_bag_free(wa_bag *bag)
{
    wa_sink_free(&bag->manifest);
    wa_sink_free(&bag->tag_manifest);
}
