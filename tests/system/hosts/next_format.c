/* Makes the command that of a later release, whose store has one more migration. The linker gives
 * the library this schema in place of its own. With $MIGRATION_FAILS, its last step fails. */
#include <stdlib.h>

#include "db/migrate.h"

enum {
    MOST_MIGRATIONS = 100
};

/* NOLINTBEGIN(bugprone-reserved-identifier): the names are the linker's */
extern const wa_schema __real_wa_store_schema;
wa_schema __wrap_wa_store_schema;
/* NOLINTEND(bugprone-reserved-identifier) */

static const char *migration[] = {
    "ALTER TABLE site ADD COLUMN motto TEXT NOT NULL DEFAULT 'none'",
    "CREATE TABLE remark (id INTEGER PRIMARY KEY, site_id BIGINT REFERENCES site, body TEXT)",
    "CREATE INDEX remark_by_site ON remark (site_id)",
    "INSERT INTO remark (site_id, body) SELECT id, name FROM site",
    NULL,
    NULL,
};

__attribute__((constructor)) static void add_migration(void)
{
    static const char *const *migrations[MOST_MIGRATIONS];
    wa_schema schema = __real_wa_store_schema;
    for (int64_t i = 0; i < schema.version; i++)
        migrations[i] = schema.migrations[i];
    if (getenv("MIGRATION_FAILS"))
        migration[WA_COUNT(migration) - 2] = "DROP TABLE no_such_table";
    migrations[schema.version++] = migration;
    schema.migrations = migrations;
    __wrap_wa_store_schema = schema;
}
