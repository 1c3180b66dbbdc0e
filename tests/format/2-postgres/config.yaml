memory:
  bulkhead:
    chat_stores:
      promote_from:
      - label: Team
        match: telegram:-100
      - telegram:-400
      - telegram:-600
    experience: true
    routes:
    - match: telegram:-100
      read:
      - handbook
    - match: slack:*
      scope: thread
    - match: telegram:-200
      scope: user
    - match: telegram:-300
      room: club
  provider: bulkhead
timezone: UTC
