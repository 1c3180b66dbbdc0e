# Requests to remember, over plain text: lower case, with no accents or apostrophes.
# A star lets a word go on. Each list is tried on every message, since a request is too short to show its language.
#
#   verbs       what asks for it
#   not_before  what makes the verb a recollection or a refusal when it stands just before: "I remember", "don't save"
#   not_after   the same, just after: "remember when"
lists:
  verbs: >-
    remember, remeber, rember, remembr, rmbr, memorise, memorize, dont forget, do not forget, never forget,
    keep in mind, bear in mind, make a note, take note, note that, note this, note down, please note, save this,
    save that, save it, store this, store that, write this down, write that down, write it down, write down, jot down,
    recuerda, recorda, recuerde, acuerdate, anota, anotalo, apunta que, apuntalo, guarda esto, guardalo, no olvides,
    retiens, retenez, souviens-toi, souviens toi, rappelle-toi, rappelle toi, note que, noublie pas, memorise,
    lembre, lembre-se, lembra que, lembra-te, anote, guarda isso, nao esqueca, nao esquece, nao te esquecas,
    merk dir, merke dir, merken sie sich, notier*, speicher das, speichere, vergiss nicht, denk daran, denk dran,
    ricorda, ricordati, ricordalo, segnati, memorizza, non dimenticare,
    onthoud, onthou, noteer, vergeet niet, zapamietaj, pamietaj, zapisz, nie zapomnij,
    unutma, aklinda tut, not al, kaydet, hatirla, ingat, ingatlah, catat, jangan lupa,
    запомни, запомните, запиши, запишите, сохрани, не забудь, تذكر, احفظ, سجل, لا تنس*,
    याद रखना, याद रखो, याद रखें, याद रखिए, नोट कर*, yaad rakh*, মনে রাখ*, মনে রেখ*,
    记住, 記住, 记下, 記下, 记一下, 記一下, 别忘了, 別忘了, 覚えておいて, 覚えといて, 覚えてて, 記録して, メモして, 忘れないで,
    기억해, 기억해 줘, 저장해, 잊지 마, จำไว้, จดไว้, อย่าลืม
  not_before: >-
    i, we, they, he, she, it, who, do you, do u, did you, still, ill, not, dont, dnt, never, cant, cannot, wont, didnt,
    doesnt, shouldnt, not to, no need to, have to, ever, even, no, me, te, se, lo, ne, je, nao, non, nicht, niet, ik, nie,
    tidak, jangan, saya, aku, не, لا, मत, 不, 不要, 别, 別, 不用, อย่า, ไม่, ไม่ต้อง
  not_after: when, how, what, cuando, quand, quando, nicht, niet, nothing, none, 하지
pattern: (?<!{not_before}\s?) {verbs} (?!\s?{not_after})
