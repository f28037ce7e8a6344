# Kibana's settings. Its password and keys come from a second file, which the secrets job writes.
server.host: 0.0.0.0
server.shutdownTimeout: 5s
elasticsearch.hosts: ["http://elasticsearch:9200"]
elasticsearch.username: kibana_system

# No telemetry, news feed, map tiles or integration catalogue from Elastic.
telemetry.optIn: false
telemetry.allowChangingOptInStatus: false
newsfeed.enabled: false
map.includeElasticMapsService: false
xpack.fleet.isAirGapped: true

# Users cannot change these in Advanced Settings.
uiSettings.overrides:
  defaultRoute: "/app/dashboards#/view/atalaia-panorama"
  defaultIndex: atalaia-noticias
  "dateFormat:tz": America/Sao_Paulo
  dateFormat: "DD/MM/YYYY HH:mm"
  "dateFormat:scaled": >-
    [["", "HH:mm:ss"], ["PT1M", "HH:mm"], ["PT1H", "DD/MM HH:mm"], ["P1DT", "DD/MM/YYYY"], ["P1YT", "YYYY"]]
  "format:number:defaultLocale": pt-br
  "timepicker:timeDefaults": '{"from": "now-7d/d", "to": "now"}'
