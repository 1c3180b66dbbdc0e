memory:
  bulkhead:
    capture: rules
    chat_stores:
      journal_days: 36500
      min_authors: 1
      promote_from:
      - feishu:oc_1
    routes:
    - match: dingtalk:*
      scope: user
  provider: bulkhead
timezone: UTC
