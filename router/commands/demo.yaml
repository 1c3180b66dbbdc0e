# What `bulkhead demo` plays. `saves` and `forgets` stand for the tool calls that a model would make.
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
  - {chat: team, who: Ann, says: "Note that stand-up is on Wednesdays.", saves: "Stand-up is on Wednesdays"}
  - {chat: team, who: Bob, says: "The staging server is called Juniper.", saves: "The staging server is called Juniper"}
  - {chat: family, who: Cem, says: "The spare key is under the blue pot.", saves: "The spare key is under the blue pot"}
  - {chat: dm, who: Ann, says: "My locker number is 4471.", saves: "Ann's locker number is 4471"}

  - title: Each chat recalls its own facts, and nobody else's.
  - {chat: family, who: Ann, asks: "Where is the spare key?"}
  - {chat: team, who: Ann, asks: "Where is the spare key?"}
  - {chat: dm, who: Ann, asks: "What is my locker number?"}
  - {chat: team, who: Ann, asks: "What is my locker number?"}

  - title: Tuesday. A second person repeats two facts, and only asks about a third.
    days_later: 1
  - {chat: team, who: Bob, says: "Stand-up is on Wednesdays, see you there."}
  - {chat: team, who: Cem, says: "Is the staging server called Juniper?"}
  - {chat: family, who: Ann, says: "The spare key is under the blue pot."}

  - title: The night. Only the team is promoted; of the other stores it sees counts.
    night: true

  - title: Wednesday. The team takes it back.
    days_later: 1
  - {chat: team, who: Ann, says: "Forget when stand-up is.", forgets: "Stand-up is on Wednesdays"}
  - {chat: team, who: Bob, asks: "When is stand-up?"}

  - title: The next night does not bring it back.
    night: true
