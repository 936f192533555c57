rules:
  - type: aws_ebs_volume
    path: final_snapshot
    decision: suppress
    reason: Sending it alone fails. Until it is recorded in the state, a destroy takes no snapshot.
