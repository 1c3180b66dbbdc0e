# Invented chats for `make console`. A line of talk is [days ago, who, their words, the fact that the bot saves].
people:
  telegram: {Maya: 58120447, Tomás: 61933025, Priya: 70218864, Jonas: 44790312, Aiko: 82561190, Omar: 39047726, Ингрид: 91230558}
  discord: {Maya: 402118937604210688, Lena: 311970452218707969, Kofi: 528840116392787978, Sam: 687203559104577541}
  slack: {Dana: U04F7KQ2M1B, Ravi: U05C2LN8T9D, Elif: U03H9WP4X6A}

chats:
  - name: Harbour Makerspace
    caller: {platform: telegram, chat_id: -1001840211377, chat_type: group}
    promoted: true
    talk:
      - [13, Maya, "open evening is on Thursdays at 7pm", Open evening is on Thursdays at 7pm]
      - [12, Jonas, "yep open evening is on thursdays at 7pm, bring friends"]
      - [13, Tomás, "the laser cutter needs an induction before use!!", The laser cutter needs an induction before use]
      - [12, Priya, "reminder: the laser cutter needs an induction before use"]
      - [10, Priya, "bikes go in the rack behind the boathouse", Bikes go in the rack behind the boathouse]
      - [9, Omar, "bikes go in the rack behind the boathouse btw, not the hall"]
      - [7, Jonas, "the first aid kit hangs next to the sink", The first aid kit hangs next to the sink]
      - [6, Maya, "yes the first aid kit hangs next to the sink"]
      - [5, Maya, "Tomás runs the welding inductions", Tomás runs the welding inductions]
      - [4, Jonas, "Tomás runs the welding inductions, ask him"]
      - [3, Omar, "filament costs 3 cents a gram", Filament costs 3 cents a gram]
      - [2, Priya, "no, filament costs 5 cents a gram"]
      - [2, Aiko, "the kiln runs every second Sunday", The kiln runs every second Sunday]
      - [1, Maya, "kiln day = every other sunday"]
  - name: Makerspace Volunteers
    caller: {platform: slack, workspace: T02R8D5VJ, chat_id: C0771ABC2, chat_type: group}
    promoted: true
    talk:
      - [11, Dana, "Receipts go to the treasurer's inbox", Receipts go to the treasurer's inbox]
      - [10, Ravi, "as always, receipts go to the treasurer's inbox"]
      - [7, Elif, "The recycling is collected on Mondays", The recycling is collected on Mondays]
      - [6, Dana, "the recycling is collected on mondays so bins out sunday night"]
      - [7, Ravi, "Spare fuses are in the red drawer", Spare fuses are in the red drawer]
      - [6, Elif, "spare fuses are in the red drawer :)"]
      - [4, Ravi, "Elif keeps the keys to the wood store", Elif keeps the keys to the wood store]
      - [3, Dana, "Elif keeps the keys to the wood store"]
      - [3, Dana, "Visitors sign the book by the door", Visitors sign the book by the door]
      - [2, Elif, "pls make sure visitors sign the book by the door"]
  - name: "#3d-printing"
    caller: {platform: discord, chat_id: 1094482210937765918, chat_type: group}
    promoted: true
    talk:
      - [5, Lena, "the big printer takes a 0.6 mm nozzle", The big printer takes a 0.6 mm nozzle]
      - [4, Kofi, "the big printer takes a 0.6 mm nozzle fyi"]
      - [2, Sam, "Kofi is the one who repairs the resin printer", Kofi repairs the resin printer]
      - [1, Lena, "Kofi repairs the resin printer, ping him"]
      - [1, Maya, "overnight prints need a name tag", Overnight prints need a name tag]
  - name: Riverside Rowing
    caller: {platform: telegram, chat_id: -1001522930418, chat_type: group}
    talk:
      - [12, Jonas, "we launch at 6:30 on saturdays", The crew launches at 6:30 on Saturdays]
      - [9, Aiko, "I can only row bow side, shoulder", Aiko rows only on bow side]
      - [8, Ингрид, "club fee is 45 a quarter now", The club fee is 45 euros a quarter]
      - [4, Jonas, "no outings when the river gauge is over 2.1m", Outings are off when the river gauge is over 2.1 m]
      - [0, Aiko, "regatta's in Lindau this year", This year's regatta is in Lindau]
  - name: Tuesday Book Club
    caller: {platform: telegram, chat_id: -1001377104562, chat_type: group}
    talk:
      - [11, Priya, "lets keep books under 400 pages pls", The club reads books under 400 pages]
      - [6, Omar, "im allergic to walnuts, for whoever bakes", Omar is allergic to walnuts]
      - [1, Maya, "next one is at mine", Maya hosts the next meeting]
  - name: Flat 4B
    caller: {platform: telegram, chat_id: -4188203371, chat_type: group}
    talk:
      - [10, Tomás, "rent goes out on the 3rd", Rent is paid on the 3rd of each month]
      - [5, Aiko, "boiler pressure should sit at 1.5 bar", The boiler's pressure should be 1.5 bar]
  - name: Huerto del barrio
    caller: {platform: telegram, chat_id: -1001903358840, chat_type: group}
    talk:
      - [8, Tomás, "regamos los martes y los viernes", El huerto se riega los martes y los viernes]
      - [3, Maya, "las herramientas están en la caseta verde", Las herramientas están en la caseta verde]
  - name: نادي الشطرنج
    caller: {platform: telegram, chat_id: -1001664027719, chat_type: group}
    talk:
      - [7, Omar, "نلتقي كل يوم أحد في المكتبة", يلتقي النادي كل يوم أحد في المكتبة]
  - name: "#board-games"
    caller: {platform: discord, chat_id: 1094482377502109747, chat_type: group}
    talk:
      - [9, Sam, "game night = first friday", Game night is on the first Friday of the month]
      - [2, Lena, "i hate auction games lol", Lena dislikes auction games]
  - name: Grant application
    caller: {platform: slack, workspace: T02R8D5VJ, chat_id: C07QW3E9K, chat_type: group}
    talk:
      - [6, Dana, "We're asking for 18k", The grant application asks for 18000 euros]
      - [0, Ravi, "budget table must fit on one page", The budget table must fit on one page]
  - name: Maya
    caller: {platform: telegram, chat_id: 58120447, chat_type: dm}
    talk:
      - [9, Maya, "keep answers short please", Maya prefers short answers]
      - [2, Maya, "I'm building a cedar canoe", Maya is building a cedar canoe]
  - name: Omar
    caller: {platform: telegram, chat_id: 39047726, chat_type: dm}
    talk:
      - [4, Omar, "i work nights so no reminders before noon", Omar wants no reminders before noon]
