"""The crawl state's tables. Migrations are only ever appended; the format is how many have run.

Instants are seconds since 1970. `portal` is the key of the portal's address, so a portal can be renamed.
"""

MIGRATIONS = (
    """
    CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;

    CREATE TABLE hosts (
        host TEXT PRIMARY KEY, last_at REAL NOT NULL,
        held_until REAL NOT NULL DEFAULT 0, reserved_until REAL NOT NULL DEFAULT 0
    ) WITHOUT ROWID;

    CREATE TABLE portals (
        portal TEXT PRIMARY KEY, first_seen REAL NOT NULL, listed_at REAL NOT NULL,
        home TEXT, terms TEXT, filled INTEGER NOT NULL DEFAULT 0, swept_at REAL, guessed_at REAL,
        answered_at REAL, failing_since REAL, failures INTEGER NOT NULL DEFAULT 0,
        cause TEXT, detail TEXT, front_reason TEXT
    ) WITHOUT ROWID;

    CREATE TABLE sources (
        portal TEXT NOT NULL, key TEXT NOT NULL, url TEXT NOT NULL, kind TEXT NOT NULL, parent TEXT,
        etag TEXT, last_modified TEXT, digest TEXT, polled_at REAL, read_at REAL, newest REAL,
        size INTEGER NOT NULL DEFAULT 0, failures INTEGER NOT NULL DEFAULT 0,
        sightings BLOB NOT NULL DEFAULT x'', listed BLOB NOT NULL DEFAULT x'',
        PRIMARY KEY (portal, key)
    );

    CREATE TABLE pages (
        portal TEXT NOT NULL, key TEXT NOT NULL, kind TEXT NOT NULL, reason TEXT, article TEXT,
        likely INTEGER NOT NULL, visits INTEGER NOT NULL, seen_at REAL NOT NULL, retry_at REAL,
        PRIMARY KEY (portal, key)
    ) WITHOUT ROWID;
    CREATE INDEX pages_likely ON pages (portal, seen_at) WHERE likely;
    CREATE INDEX pages_article ON pages (article) WHERE article IS NOT NULL;

    CREATE TABLE shapes (
        portal TEXT NOT NULL, shape TEXT NOT NULL, articles INTEGER NOT NULL, others INTEGER NOT NULL,
        seen_at REAL NOT NULL, PRIMARY KEY (portal, shape)
    ) WITHOUT ROWID;

    CREATE TABLE leads (
        id INTEGER PRIMARY KEY, portal TEXT NOT NULL, key TEXT NOT NULL, lead TEXT NOT NULL,
        urgent INTEGER NOT NULL, found_at REAL NOT NULL, not_before REAL NOT NULL DEFAULT 0,
        UNIQUE (portal, key)
    );

    CREATE TABLE articles (
        id TEXT PRIMARY KEY, portal TEXT NOT NULL, url TEXT NOT NULL, title TEXT NOT NULL,
        published REAL, precision TEXT, first_seen REAL NOT NULL, backfill INTEGER NOT NULL,
        fetched_at REAL NOT NULL, revisit_at REAL, hints INTEGER NOT NULL, missing INTEGER NOT NULL,
        feed_title TEXT, feed_date REAL, etag TEXT, last_modified TEXT,
        reader TEXT NOT NULL, digest INTEGER NOT NULL,
        sentences BLOB NOT NULL, body BLOB NOT NULL, blocks BLOB NOT NULL
    );
    CREATE INDEX articles_seen ON articles (portal, first_seen, published, precision, backfill);
    CREATE INDEX articles_due ON articles (portal, revisit_at) WHERE revisit_at IS NOT NULL;

    CREATE TABLE marks (
        mark INTEGER NOT NULL, article TEXT NOT NULL REFERENCES articles ON DELETE CASCADE,
        PRIMARY KEY (mark, article)
    ) WITHOUT ROWID;
    CREATE INDEX marks_article ON marks (article);

    CREATE TABLE outbox (
        id INTEGER PRIMARY KEY AUTOINCREMENT, article TEXT NOT NULL, url TEXT NOT NULL,
        action TEXT NOT NULL, payload TEXT NOT NULL, queued_at REAL NOT NULL, rejection TEXT
    );
    CREATE INDEX outbox_article ON outbox (article);
    CREATE INDEX outbox_pending ON outbox (id) WHERE rejection IS NULL
    """,
    """
    ALTER TABLE portals ADD COLUMN replaced_since REAL;
    ALTER TABLE portals ADD COLUMN rebuilt_at REAL;
    ALTER TABLE articles ADD COLUMN origin TEXT;
    ALTER TABLE articles ADD COLUMN flood INTEGER NOT NULL DEFAULT 0
    """,
    """
    ALTER TABLE portals ADD COLUMN render_trouble TEXT;
    ALTER TABLE articles ADD COLUMN missing_page TEXT;
    CREATE INDEX articles_short ON articles (portal, fetched_at) WHERE missing_page IS NOT NULL;

    CREATE TABLE listed (
        portal TEXT NOT NULL, key TEXT NOT NULL, url TEXT NOT NULL, origin TEXT NOT NULL,
        source TEXT NOT NULL, found_at REAL NOT NULL, is_sure INTEGER NOT NULL, refusal TEXT,
        PRIMARY KEY (portal, key)
    ) WITHOUT ROWID;
    CREATE INDEX listed_found ON listed (portal, found_at);

    ALTER TABLE portals ADD COLUMN position TEXT;
    CREATE TABLE posts (
        portal TEXT NOT NULL, key TEXT NOT NULL, thread TEXT NOT NULL, article TEXT NOT NULL,
        state TEXT NOT NULL, digest INTEGER NOT NULL, published REAL, edited REAL,
        is_listed INTEGER NOT NULL, seen_at REAL NOT NULL, check_at REAL, url TEXT NOT NULL,
        PRIMARY KEY (portal, key)
    ) WITHOUT ROWID;
    CREATE INDEX posts_thread ON posts (portal, thread);
    CREATE INDEX posts_published ON posts (portal, published);
    CREATE INDEX posts_due ON posts (portal, check_at) WHERE check_at IS NOT NULL;
    CREATE TABLE channel_posts (
        portal TEXT NOT NULL, key TEXT NOT NULL, album TEXT, edited REAL NOT NULL, post TEXT NOT NULL,
        is_new INTEGER NOT NULL, seen_at REAL NOT NULL, PRIMARY KEY (portal, key)
    )
    """,
)
