# An invented chat's facts, each with ways of asking for it, and messages that no fact answers.
# Model-written and model-labelled.
facts:
  The club trains on Tuesdays and Thursdays at 7 PM at the Depot:
    ["when do we train?", "what days is practice", "¿Qué días entrena el club?", "Когда у нас тренировки?"]
  The wifi network is called Crag5G:
    ["whats the wifi called", "wifi?", "how do i get on the internet here", "Wie heißt das WLAN?"]
  Maya is allergic to peanuts:
    ["is maya allergic to anything", "anything Maya can't eat?", "im baking peanut cookies for everyone, ok?", "Maya对什么过敏？"]
  Membership costs 40 euros a year:
    ["how much is membership", "what's the annual fee?", "how much do i have to pay to join", "Сколько стоит членство?"]
  Tom keeps the spare key to the gear room:
    ["who has the spare key", "locked out of the gear room lol who do i call", "Wer hat den Ersatzschlüssel?"]
  We adopted a beagle named Biscuit:
    ["what's our dog called?", "Biscuit?", "¿Cómo se llama nuestro perro?"]
  The staging server is pve-02 in rack 4:
    ["where is pve-02", "pve-02 is down again", "which box runs staging?", "ステージングサーバーはどれですか"]
  Lena's birthday is on 14 June:
    ["when is lena's bday", "when was Lena born?", "Quand est l'anniversaire de Lena ?"]
  The spring trip goes to Fontainebleau from 3 to 6 April:
    ["where are we going in spring", "dates for the font trip?", "Wohin geht die Frühlingsreise?"]
  Priya is vegetarian:
    ["does priya eat meat?", "any vegetarians here", "क्या प्रिया शाकाहारी है?"]
  Invoices go to accounts@example.org by the 5th of each month:
    ["where do i send invoices", "deadline for submitting my bill?", "¿A dónde envío las facturas?"]
  Parking is free behind the church after 6 PM:
    ["where can i park", "where should I leave the car?", "أين يمكنني ركن السيارة مجانا؟"]
  Omar works night shifts as a nurse:
    ["what does omar do for a living", "what's Omar's job?", "Кем работает Омар?"]
  Helmets are required on all outdoor climbs:
    ["do i need a helmet", "is head protection mandatory outside?", "户外攀岩必须戴头盔吗？"]
  The user prefers short answers without emoji:
    ["how do i like my answers?", "what did I say about emoji"]
  Tom drives a red Skoda with room for four:
    ["what car does tom have", "who can give us a lift, anyone got a car?", "Welches Auto fährt Tom?"]
  The first aid kit is in the blue locker:
    ["wheres the first aid kit", "cut my finger, where are the bandages", "¿Dónde está el botiquín?"]
  Deploys are frozen on Fridays:
    ["can i deploy on friday", "ok to ship to prod friday afternoon?"]
  Maya is the club's treasurer:
    ["who's the treasurer", "who handles the club's money?", "Кто казначей клуба?"]
  New members get their first two sessions free:
    ["is the first session free", "can my friend try it without paying?"]
others:
  - lol that's hilarious
  - good morning everyone!
  - thanks Tom
  - hey Maya how's it going
  - Maya what film did you watch last night?
  - what's Tom's favourite colour?
  - does Lena play the piano?
  - when is Peter's birthday?
  - when is peters birthday
  - is Omar allergic to anything?
  - what car does Priya drive?
  - where did Maya go to school
  - has Omar been to Japan?
  - can you write me a haiku about autumn
  - what's the capital of Australia?
  - convert 12 miles to km
  - ugh it's raining again
  - sorry I'm running late
  - did anyone see the match yesterday
  - I'm so tired today
  - brb getting coffee
  - tell me a joke
  - how do I reverse a list in python
  - what's the weather tomorrow?
  - my cat knocked over the lamp
  - that was a great session, my arms are dead
  - see you all later
  - happy new year!!
  - who won the world cup in 2018
  - translate "good luck" into French
  - what time is it in Tokyo
  - I just bought new headphones
  - can you help me with something
  - what do you think?
  - no idea tbh
  - how much is a flight to Rome
  - recommend a book for the weekend
  - ¿Qué tal el fin de semana?
  - jajaja qué bueno
  - Wie spät ist es?
  - Ich habe heute keine Lust zu kochen
  - Привет, как дела?
  - Какая завтра погода?
  - 今天好累啊
  - 给我讲个笑话
  - صباح الخير يا جماعة
  - आज बहुत गर्मी है
  - C'est quoi ton film préféré ?
  - 👍👍
  - asdfgh
