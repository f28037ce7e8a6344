"""What analysts see in Kibana. After a change here, run `scripts/build-dashboards`."""
