# Every setting, with its default. To change one, remove its "# " and restart Atalaia.
# The environment wins: `port` under `desk` is ATALAIA_DESK_PORT, and so on.
# Durations are written like 30s, 5m, 2h or 7d. Relative paths start from this folder.

## The data folder. Empty is your user's data folder.
# data:

engine:
  ## Elasticsearch or OpenSearch; several nodes are separated by commas. Empty runs a private node.
  # url:
  # username:
  # password:
  # password_file:
  ## The certificate authority that signed the engine's certificate.
  # ca_file:
  ## The private node's port. Empty picks a free one.
  # port:
  ## The private node's Java heap.
  # heap: 1g

index:
  # prefix: atalaia
  ## Primary shards of the articles index. A change takes effect at the next reindex.
  # shards: 1
  ## Copies of each shard. Empty keeps one copy when there is a second node to hold it.
  # replicas:
  ## Articles older than this are removed, unless they are in a collection. Empty keeps them for ever.
  # retention:

schedule:
  ## When sweeps start, in local time, under `up` and in the crontab: minute, hour, day, month and weekday.
  # cron: "0 */2 * * *"
  ## In place of `cron`: the time between the starts of two sweeps.
  # interval:

crawl:
  ## Articles published longer ago than this are not collected. Undated ones always are.
  # max_age: 7d
  ## Pause between requests to one host. A portal's `delay` replaces it; robots.txt can lengthen it.
  ## Less is faster, and risks being blocked.
  # delay: 1s
  ## An address or e-mail at which a portal's owner can reach you. It is sent in the User-Agent.
  # contact:
  ## A sweep follows links this far from the front page. A listing's next page, or a dated article's link, is no deeper.
  # max_depth: 6
  ## A sweep makes at most this many requests to one portal. The next sweep carries on.
  # max_pages: 3000
  ## A sweep spends at most this long on one portal.
  # max_time: 90m
  ## A sweep leaves a path after this many pages in a row with nothing new and recent.
  ## More finds more on untidy portals, and costs requests.
  # patience: 2
  ## One request, from connecting to the last byte.
  # timeout: 30s
  ## Larger pages are refused, compressed or not. Feeds and sitemaps may be five times as large.
  # max_page_mb: 10
  ## Portals that a sweep reads at the same time.
  # parallel_portals: 128
  ## Extraction processes for a sweep. The watch has one.
  # workers: 2
  ## An extraction that takes longer is killed, and the page is passed over.
  ## A file of over 2 MB gets five times as long.
  # extraction_timeout: 30s
  ## How long a finished sweep waits for an engine that is away.
  # engine_wait: 15s
  ## The Chromium that runs the scripts of portals that need it. By default it is looked for on PATH.
  # browser:
  ## Pages open in that browser at the same time.
  # render_pages: 2
  ## One page's scripts, not counting the wait for what they fetch.
  # render_timeout: 30s
  ## A page that takes the browser beyond this much memory is closed. Sweep and watch have a browser each.
  # render_memory_mb: 400
  ## Chromium's own sandbox, which keeps a portal that attacks the browser away from this host's files.
  ## Turn it off only in a container, where it cannot start. Root never has it.
  # render_sandbox: true

watch:
  ## Polls a minute per portal, on average. Busy portals get more of them, quiet ones fewer.
  ## Fetches of articles come on top.
  # polls_per_minute: 1.5
  ## No feed, sitemap or front page is polled more often than this.
  # min_interval: 30s
  ## A healthy portal is polled at least this often, whatever `polls_per_minute` allows.
  # max_interval: 5m
  ## A new article is first read again after this long, then at growing intervals.
  # first_revisit: 5m
  ## Articles older than this are read again only when a feed or sitemap says that they changed.
  # revisit_for: 2d

saving:
  ## Lets analysts save private and loopback addresses, and so read whatever this server can reach.
  # allow_private_addresses: false
  ## One visit to a site fetches, or takes from the store, at most this many pages, listings included.
  ## Up to 12 feeds and sitemaps come on top.
  # max_site_pages: 500
  ## One visit to a site lasts at most this long.
  # max_site_time: 30m
  ## A site that is kept watched is visited again after this long.
  # watch_interval: 2h
  ## Requests served at once, each for a different site. They start in the order of the queue.
  # parallel_requests: 4

enrich:
  ## The state whose municipalities are tagged. Any but PR needs `scripts/build-municipalities` run first.
  # state: PR
  ## How far apart in time two articles may be and still be linked, as copies or as one story.
  # story_window: 3d
  ## How long after a report of an incident another may still join its story, as a follow-up.
  # follow_up_window: 30d
  ## The similarity (0 to 1) from which two reports are one story. Lower joins more, and more by mistake.
  # story_similarity: 0.3
  ## The share (0 to 1) of a text that must be found word for word in another for it to be a copy.
  # copy_overlap: 0.7

search:
  ## The time zone of dates typed in a query and of the histogram's days.
  # timezone: America/Sao_Paulo
  ## How judgments refine a query: rocchio, ide_regular or ide_dec_hi.
  # feedback_method: rocchio
  ## The weights of the original query, of the relevant articles and of the irrelevant ones.
  # alpha: 1.0
  # beta: 0.75
  # gamma: 0.15
  ## How many terms feedback may add.
  # feedback_terms: 20
  ## How many of the best matches pseudo-relevance feedback takes as relevant.
  # pseudo_relevant: 5
  ## The recent stretch that is examined for what is rising.
  # rising_window: 1d
  ## The stretch before it that sets each thing's usual level.
  # rising_baseline: 28d
  ## Nothing is rising with fewer stories than this, or below this multiple of its usual level.
  # rising_min_stories: 3
  # rising_min_ratio: 2.5

map:
  ## With more matches than this, the map shows a sample of this size and says so. At most 20000.
  # max_articles: 5000
  ## The same articles and the same seed give the same map.
  # seed: 0

desk:
  ## The address to listen on. 0.0.0.0 opens the desk to the network: put TLS in front of it,
  ## or passwords cross it in the clear.
  # host: 127.0.0.1
  # port: 8000
  ## The address that analysts type, such as https://atalaia.example. Links in alerts start with it.
  # public_url:
  ## Host names accepted besides loopback and `public_url`'s. On 0.0.0.0 with neither set, any name is.
  # allowed_hosts:
  ## The IP address of the reverse proxy whose X-Forwarded-For and -Proto are believed. "*" suits a container
  ## that only the proxy can reach; anywhere else it lets clients choose their own address.
  # trusted_proxy:
  ## postgresql://user:password@host/name. Empty keeps a SQLite file in the data folder.
  # database_url:
  ## Kibana's address as analysts' browsers reach it. Empty shows no link to Kibana.
  # kibana_url:
  ## The time zone in which dates are shown and days begin. Keep `search.timezone` the same.
  # timezone: America/Sao_Paulo
  ## Requests served at once. At most half of them serve exports.
  # threads: 24
  ## How long a login lasts.
  # session_length: 7d
  ## After this many wrong passwords for an account from one address, it must wait `login_lockout`.
  # login_attempts: 5
  # login_lockout: 15m
  ## Lets the desk's admins probe and list private addresses, and so read whatever this server can reach.
  # allow_private_portals: false

alerts:
  ## How often newly indexed articles are matched against the alerts.
  # interval: 5s
  ## How far back unseen articles are looked for: it covers slow writes and a crawler whose clock is behind.
  # overlap: 1d
  ## An alert sends at most this many stories one by one within the window; the rest go in a few lists.
  # burst: 10
  # burst_window: 10m
  ## The wait after a failed delivery, which doubles up to the longest.
  # first_retry: 5s
  # longest_retry: 2m
  ## A message that could not be delivered for this long is marked as failed; it can be sent again by hand.
  # give_up_after: 7d
  ## The crawler counts as stopped when it has not reported for this long.
  # crawler_stopped_after: 10m
  ## How long the delivery record is kept.
  # keep_record: 180d

kibana:
  ## Kibana's address, with its base path if it has one. End it with /s/NAME to import into a space.
  # url: http://127.0.0.1:5601
  ## A user who may import saved objects. add-user signs in as `engine.username` instead.
  # username:
  # password:
  # password_file:
  ## The certificate authority that signed Kibana's certificate.
  # ca_file:
  ## How long to wait for a Kibana that is still starting.
  # wait: 5m

monitor:
  ## Where `up` serves /health and /metrics.
  # host: 127.0.0.1
  # port: 9464

log:
  # level: info
  ## The form of messages on standard error. The files in the data folder always hold JSON.
  # format: text
