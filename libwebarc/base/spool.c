#include "base/spool.h"

static webarc_status move_to_disk(wa_spool *spool)
{
    WA_TRY(wa_file_open(&spool->file, spool->folder, WA_FILE_TEMPORARY));
    WA_TRY(wa_file_write(&spool->file, wa_buf_str(&spool->memory)));
    wa_buf_free(&spool->memory);
    return WEBARC_OK;
}

void wa_spool_expect(wa_spool *spool, int64_t size)
{
    if (spool->size == 0 && size > 0 && (uint64_t)size <= spool->memory_limit)
        wa_buf_reserve(&spool->memory, (size_t)size);
}

webarc_status wa_spool_add(wa_spool *spool, wa_str bytes)
{
    if (!wa_file_is_open(&spool->file) && spool->memory.len + bytes.len > spool->memory_limit)
        WA_TRY(move_to_disk(spool));
    spool->size += (int64_t)bytes.len;
    if (wa_file_is_open(&spool->file))
        return wa_file_write(&spool->file, bytes);
    wa_buf_add(&spool->memory, bytes);
    return wa_buf_status(&spool->memory);
}

void wa_spool_clear(wa_spool *spool)
{
    wa_buf_free(&spool->memory);
    wa_file_close(&spool->file);
    spool->size = 0;
}

void wa_spool_adopt(wa_spool *spool, wa_file *file, int64_t size)
{
    wa_spool_clear(spool);
    spool->file = *file;
    spool->size = size;
    *file = (wa_file){0};
}

wa_file_reader wa_spool_read(const wa_spool *spool)
{
    return wa_spool_read_part(spool, 0, spool->size);
}

wa_file_reader wa_spool_read_part(const wa_spool *spool, int64_t offset, int64_t end)
{
    wa_str memory = wa_str_first(wa_buf_str(&spool->memory), (size_t)end);
    wa_file_reader in = wa_file_read(&spool->file, offset, wa_file_is_open(&spool->file) ? end : 0);
    wa_unread(&in.reader, wa_str_from(memory, (size_t)offset));
    return in;
}

webarc_status wa_spool_copy(const wa_spool *spool, wa_file *to)
{
    WA_AUTO(wa_file_reader_free) wa_file_reader in = wa_spool_read(spool);
    wa_str chunk;
    webarc_status status;
    while ((status = wa_read(&in.reader, &chunk)) == WEBARC_OK)
        WA_TRY(wa_file_write(to, chunk));
    return wa_end_is_ok(status);
}
