config:
  # Long enough for the nightly report.
  shop:timeout: 40
  shop:limits:
    size: 2048
