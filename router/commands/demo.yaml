# What `bulkhead demo` plays. `saves`, `agrees` and `forgets` stand for the tool calls that a model would make.
chats:
  team: {platform: telegram, chat_id: "-100", chat_type: group}
  family: {platform: telegram, chat_id: "-200", chat_type: group}
  dm: {platform: telegram, chat_id: "1", chat_type: dm}
people: {Ann: "1", Bob: "2", Cem: "3"}
settings:
  chat_stores:
    promote_from: [{match: "telegram:-100", label: Team}]

steps:
  - title: Monday. Three chats tell the bot something.
  - {chat: team, who: Ann, says: "btw standup is on wednesdays now", saves: "Stand-up is on Wednesdays"}
  - {chat: team, who: Bob, says: "im on 07700 900123 if anything breaks", saves: "Bob's phone number is 07700 900123"}
  - {chat: family, who: Cem, says: "spare keys under the blue pot", saves: "The spare key is under the blue pot"}
  - {chat: dm, who: Ann, says: "my locker number is 4471", saves: "Ann's locker number is 4471"}

  - title: Each chat recalls its own facts, and nobody else's.
  - {chat: family, who: Ann, asks: "where is the spare key?"}
  - {chat: team, who: Ann, asks: "where is the spare key?"}
  - {chat: dm, who: Ann, asks: "what is my locker number?"}
  - {chat: team, who: Ann, asks: "what is my locker number?"}

  - title: Tuesday. A second person agrees with each of the team's facts.
    days_later: 1
  - {chat: team, who: Cem, asks: "when is stand-up again?"}
  - {chat: team, who: Bob, says: "yep", agrees: "Stand-up is on Wednesdays"}
  - {chat: team, who: Cem, says: "got bob on 07700 900123, all fixed", agrees: "Bob's phone number is 07700 900123"}

  - title: The nightly run. Only the team is promoted, and of its facts the phone number stays in the chat.
    night: true

  - title: Wednesday. The team takes it back.
    days_later: 1
  - {chat: team, who: Ann, says: "forget when stand-up is", forgets: "Stand-up is on Wednesdays"}
  - {chat: team, who: Bob, asks: "when is stand-up?"}

  - title: The next nightly run does not bring it back.
    night: true
