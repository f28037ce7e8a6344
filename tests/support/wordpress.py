"""Debian's WordPress on loopback, with a MariaDB of its own."""

import getpass
import json
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager

from tests.support.installation import end
from tests.support.system import require
from tests.support.waiting import free_port, wait_until

CONFIG = """<?php
define('DB_NAME', 'wp'); define('DB_USER', 'root'); define('DB_PASSWORD', '');
define('DB_HOST', 'localhost:%(socket)s'); define('DB_CHARSET', 'utf8mb4');
define('WP_HOME', '%(url)s'); define('WP_SITEURL', '%(url)s');
define('WP_CONTENT_DIR', '%(content)s'); define('WP_DEFAULT_THEME', 'twentytwentythree');
define('WP_HTTP_BLOCK_EXTERNAL', true); define('DISABLE_WP_CRON', true);
define('AUTOMATIC_UPDATER_DISABLED', true);
$table_prefix = 'wp_';
if (!defined('ABSPATH')) define('ABSPATH', __DIR__ . '/');
require_once ABSPATH . 'wp-settings.php';
"""
INSTALL = """<?php
define('WP_INSTALLING', true);
function wp_mail() { return true; }
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Gazeta de Ensaio', 'admin', 'admin@gazeta.example', true, '', 'senha', 'pt_BR');
update_option('WPLANG', 'pt_BR');
update_option('timezone_string', 'America/Sao_Paulo');
update_option('date_format', 'j \\\\d\\\\e F \\\\d\\\\e Y');
wp_delete_post(1, true);
"""
PUBLISH = """<?php
require 'wp-load.php';
$input = json_decode(stream_get_contents(STDIN), true);
$wp_rewrite->set_permalink_structure($input['permalinks']);
create_initial_taxonomies();
flush_rewrite_rules(false);
foreach ($input['posts'] as $post) {
    $login = sanitize_title($post['author']);
    $author = username_exists($login) ?: wp_insert_user(
        ['user_login' => $login, 'user_pass' => 'x', 'display_name' => $post['author'], 'role' => 'author']);
    $term = term_exists($post['category'], 'category') ?: wp_insert_term($post['category'], 'category');
    $id = wp_insert_post(['post_title' => $post['title'], 'post_content' => $post['content'],
        'post_status' => 'publish', 'post_author' => $author, 'post_date' => $post['date'],
        'post_category' => [$term['term_id']], 'tags_input' => ['Paraná']]);
    wp_insert_comment(['comment_post_ID' => $id, 'comment_author' => 'Leitor',
        'comment_content' => 'Moro perto e acho que a prefeitura deveria olhar mais para o nosso bairro.']);
}
"""


class WordPress:
    def __init__(self, root, url):
        self.root, self.url = root, url

    def php(self, code, stdin=""):
        (self.root / "task.php").write_text(code)
        done = subprocess.run(["php", "task.php"], cwd=self.root, input=stdin, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr

    def publish(self, posts, permalinks):
        self.php(PUBLISH, json.dumps({"posts": posts, "permalinks": permalinks}))


def _answers(family, address):
    with socket.socket(family) as probe:
        return probe.connect_ex(address) == 0


@contextmanager
def wordpress(folder):
    require("php", "php-cli php-mysql php-xml")
    require("/usr/share/wordpress/wp-load.php", "wordpress wordpress-l10n")
    require("/var/lib/wordpress/wp-content/themes/twentytwentythree", "wordpress-theme-twentytwentythree")
    server, installer = (require(name, "mariadb-server") for name in ("mariadbd", "mariadb-install-db"))
    root, port, database_socket = folder / "site", free_port(), str(folder / "db.sock")
    # The package is a web of relative links; a copy that follows them can have a config of its own.
    shutil.copytree("/usr/share/wordpress", root, ignore=shutil.ignore_patterns("wp-content", ".htaccess"))
    url = f"http://127.0.0.1:{port}"
    values = {"socket": database_socket, "url": url, "content": "/var/lib/wordpress/wp-content"}
    (root / "wp-config.php").write_text(CONFIG % values)

    database = ["--no-defaults", f"--datadir={folder / 'db'}", f"--user={getpass.getuser()}"]
    subprocess.run([installer, *database, "--skip-test-db"], check=True, capture_output=True)
    (folder / "db" / "wp").mkdir()
    with ExitStack() as stack:

        def start(*command, **options):
            process = subprocess.Popen(
                command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
            )
            stack.callback(end, process)

        start(server, *database, f"--socket={database_socket}", "--skip-networking", "--skip-grant-tables")
        wait_until(lambda: _answers(socket.AF_UNIX, database_socket))
        site = WordPress(root, url)
        site.php(INSTALL)
        start("php", "-d", "opcache.enable_cli=1", "-S", f"127.0.0.1:{port}", cwd=root)
        wait_until(lambda: _answers(socket.AF_INET, ("127.0.0.1", port)))
        yield site
