config:
  shop:timeout: 90
  shop:wait: 5
  shop:limits:
    size: 4096
