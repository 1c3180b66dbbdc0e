# Spaces part the entries, `_` is a space inside one, and a final `*` stands for any ending.
#
#   yes, no              an answer wherever it opens or closes a clause
#   yes_first, no_first  an answer where it opens one
#   yes_alone, no_alone  an answer only as a whole clause, or before a `starter`, which begins the next
#   courtesy             says nothing, wherever it stands
#   glue                 says nothing beside an answer
#   neither              looks like an answer and is none
#   governs              denies or reports an answer that closes its clause
#   true                 says that something is so, and so permits nothing
#   mocking              takes back every yes of the message
any:
  yes: "👍 ✅ ✔ ☑ 💯 👌 🆗 🤝 :+1: :thumbsup:"
  yes_first: +1 +100 +1000
  no: "👎 ❌ 🚫 ⛔ 🙅 :-1: :thumbsdown:"
  no_alone: "-1"
  mocking: 🙄 😒 🤔 🤨 🤡 🙃 🤥 /s jk just_kidding
en:
  true: true correct right exactly precisely spot_on bang_on accurate checks_out i_am i_do it_is he_is she_is we_do it_does same me_too ditto
  yes: yes yeah yep yup yea yeh yah yip yeap yas yessir yesh agreed
  yes_first: >-
    ya aye can_confirm i_can_confirm i_agree you're_right ur_right u_r_right you_are_right that's_correct
    that_is_correct seconded second_that fine_by_me fine_with_me ok_by_me ok_with_me sounds_good sounds_right
    sounds_about_right go_for_it sure_thing uh_huh ^_this ^^_this
  yes_alone: >-
    ok okay okey oki k kk alright all_right sure right correct true exactly indeed confirmed confirm agree absolutely
    definitely defo certainly of_course ofc for_sure same same_here ditto me_too spot_on bang_on precisely affirmative
    that's_right that_is_right that's_true that_is_true it's_true still_true that's_it that's_the_one true_that
    you_can you_may they_can they_may happy_with_that happy_to go_ahead go_on do_it please_do fine that's_fine it's_fine all_good works_for_me i_don't_mind don't_mind why_not
    feel_free mhm ye def it_is it_sure_is he_is she_is checks_out looks_right looks_good lgtm he's_right she's_right you_bet
  no: nope nah naw
  no_first: >-
    rather_not i'd_rather_not i_would_rather_not prefer_not i'd_prefer_not that's_wrong that_is_wrong that's_not_right
    that's_not_true that's_not_correct that's_incorrect not_true you're_wrong ur_wrong i_disagree i_don't_agree
    no_thanks no_thank_you absolutely_not definitely_not of_course_not certainly_not hell_no
    i_don't_think_so don't_think_so
  no_alone: >-
    no no_way wrong incorrect false untrue disagree negative never not_really not_right not_correct not_quite
    not_exactly not_anymore not_any_more no_longer not_at_all not_ok not_okay don't do_not please_don't better_not
    no_chance not_yet not_now it's_not it_isn't
  courtesy: >-
    please pls plz thanks thank_you thx thanx ty tysm cheers lol lmao rofl haha* hehe* mate bro dude btw tbh fyi
    my_bad it's_no_secret not_a_secret no_worries no_problem no_prob no_probs np oh ah um erm
  glue: >-
    it_is i_am i_do we_do it_does that_is that's it's totally quite very all still so well just really pretty_much
    sorry man guys folks hey cool great good perfect nice xd and for_me by_me with_me both are to_both
  neither: yeah_right ya_right yea_right yeah_sure_whatever yes_and_no yes_or_no not_sure no_idea as_if oh_sure
  starter: it it's its that's thats we we're i i'm im i've ive they they're he she you u there's theres but not keep leave
  governs: not never don't dont didn't didnt haven't havent hasn't hasnt if whether say says said saying or a the was were be have has we they
es:
  true: cierto verdad correcto exacto exactamente así_es razón
  yes: sí sip
  yes_first: así_es tienes_razón confirmo estoy_de_acuerdo efectivamente exacto
  yes_alone: >-
    si claro claro_que_sí correcto exactamente eso_es cierto es_cierto es_verdad por_supuesto vale dale de_acuerdo
    adelante eso tal_cual está_bien
  no: nop
  no_first: mejor_no prefiero_que_no no_es_cierto no_es_verdad no_es_así claro_que_no no_gracias
  no_alone: no para_nada ni_hablar falso incorrecto ya_no qué_va
  courtesy: gracias por_favor porfa jaja* jeje* no_hay_problema sin_problema
  glue: totalmente que pues es bueno ya
  neither: sí_claro_cómo_no no_sé
  governs: no dijo dice si que en por entre de para
fr:
  true: vrai exact exactement raison effectivement
  yes: oui ouais ouaip
  yes_first: je_confirme tu_as_raison t'as_raison effectivement c'est_exact
  yes_alone: >-
    exact exactement c'est_ça c'est_vrai c'est_bien_ça tout_à_fait bien_sûr absolument d'accord d'acc dac vas-y
    ça_marche carrément en_effet voilà
  no_first: c'est_faux c'est_pas_vrai ce_n'est_pas_vrai je_préfère_pas non_merci pas_d'accord bien_sûr_que_non
  no_alone: non nan pas_du_tout faux surtout_pas plutôt_pas pas_vraiment
  courtesy: merci stp svp mdr ptdr pas_de_souci pas_de_problème
  glue: bien bah ben mais
  neither: oui_et_non mais_bien_sûr
  starter: c'est je j'ai on il elle ça
  governs: pas dit si que ou
pt:
  true: verdade correto exato exatamente razão
  yes: sim
  yes_first: isso_mesmo confirmo concordo tem_razão exato
  yes_alone: isso é_isso certo correto exatamente é_verdade verdade claro com_certeza pode pode_sim pode_ser beleza blz aham
  no_first: melhor_não prefiro_que_não não_é_verdade claro_que_não discordo
  no_alone: não errado de_jeito_nenhum nem_pensar
  courtesy: obrigado obrigada obg valeu vlw por_favor kkk* rsrs* sem_problema
  glue: é está tá
  governs: não disse se que
de:
  true: stimmt richtig korrekt genau recht so_ist_es
  yes: jep jup jupp jawohl stimmt
  yes_first: ja jo joa das_stimmt stimmt_so hast_recht du_hast_recht kann_ich_bestätigen einverstanden
  yes_alone: genau richtig korrekt so_ist_es klar na_klar natürlich passt gerne gern sicher in_ordnung auf_jeden_fall mach_ruhig
  no: nein nö
  no_first: nee stimmt_nicht das_stimmt_nicht stimmt_so_nicht lieber_nicht das_ist_falsch natürlich_nicht
  no_alone: falsch auf_keinen_fall bitte_nicht nicht_mehr
  courtesy: danke bitte kein_problem
  glue: das ist ganz absolut noch
  neither: jein ja_ja na_ja
  starter: wir ich
  governs: nicht nie ob wenn dass sagt sagte oder was
it:
  true: vero esatto esattamente giusto corretto ragione
  yes: sì
  yes_first: esatto confermo hai_ragione concordo
  yes_alone: si esattamente giusto certo vero è_vero è_così proprio_così corretto certamente va_bene d'accordo vai_pure
  no_first: meglio_di_no preferisco_di_no non_è_vero assolutamente_no
  no_alone: no sbagliato per_niente
  courtesy: grazie per_favore ahah* nessun_problema
  glue: è proprio
  starter: adesso ora
  governs: non detto se di
nl:
  true: klopt juist waar precies gelijk inderdaad
  yes: jazeker jawel klopt
  yes_first: ja dat_klopt inderdaad je_hebt_gelijk mee_eens
  yes_alone: precies juist correct zeker natuurlijk tuurlijk dat_is_waar prima akkoord oké is_goed
  no_first: nee neen klopt_niet dat_klopt_niet liever_niet niet_waar
  no_alone: fout echt_niet
  courtesy: bedankt dank_je dankjewel alsjeblieft geen_probleem
  glue: dat is helemaal hoor
  governs: niet of als zei zegt
pl:
  true: prawda racja rację dokładnie zgadza_się
  yes_first: zgadza_się potwierdzam masz_rację owszem no_tak no_jasne no_pewnie no_właśnie no_dokładnie zgadzam_się
  yes_alone: tak dokładnie racja prawda to_prawda oczywiście jasne właśnie pewnie dobrze dobra spoko zgoda
  no_first: nieprawda to_nieprawda wolę_nie lepiej_nie nie_zgadzam_się
  no_alone: nie raczej_nie no_nie
  courtesy: dzięki dziękuję proszę nie_ma_sprawy
  glue: to jest
tr:
  true: doğru* haklısın aynen
  yes: evet
  yes_first: aynen aynen_öyle haklısın katılıyorum
  yes_alone: doğru öyle kesinlikle tabii tabi tabii_ki doğrudur tamam olur
  no_first: hayır doğru_değil öyle_değil istemiyorum
  no_alone: yok yanlış olmaz asla
  courtesy: teşekkürler sağol lütfen kanka sorun_yok
  glue: bu çok
id:
  true: benar bener betul tepat
  yes_first: ya iya yoi iyaa betul betul_sekali setuju
  yes_alone: benar bener tepat tentu oke sip boleh silakan siap
  no_first: tidak_benar tidak_setuju
  no_alone: tidak nggak gak enggak ga bukan salah jangan
  courtesy: terima_kasih makasih wkwk* kak
  glue: itu sekali banget kok memang dong deh aja
ru:
  true: верно точно правда правильно прав права именно
  yes: ага угу
  yes_first: да подтверждаю согласен согласна всё_верно так_и_есть так_точно ты_прав ты_права
  yes_alone: верно точно именно правильно конечно правда это_так всё_так ок окей хорошо ладно давай можно
  no: неа
  no_first: да_нет лучше_не_надо неправда это_не_так не_согласен не_согласна конечно_нет
  no_alone: нет не неверно не_надо не_так нельзя не_стоит ни_за_что
  courtesy: спасибо спс пожалуйста ахах* хаха* лол без_проблем
  glue: это всё совершенно абсолютно ну
  neither: ага_конечно ага,_конечно да_ладно ну_да_ну_да ага_щас
  starter: это мы я теперь уже он она
ar:
  true: صح صحيح بالضبط
  yes_first: نعم أيوه ايوا بالضبط موافق أوافق
  yes_alone: أجل صح صحيح تماما تمام أكيد بالتأكيد فعلا مضبوط طبعا ماشي حسنا اوكي
  no_first: غير_صحيح مش_صحيح ليس_صحيحا أفضل_لا
  no_alone: لا كلا لأ غلط خطأ أبدا
  courtesy: شكرا من_فضلك هه* لا_مشكلة
  glue: هذا جدا كلامك
hi:
  true: सही सच
  yes_first: हाँ हां जी_हाँ जी_हां सही_कहा ठीक_कहा haan
  yes_alone: जी सही सही_है बिल्कुल बिलकुल सच_है ठीक ठीक_है ज़रूर जरूर sahi_hai theek_hai bilkul
  no_first: जी_नहीं बिल्कुल_नहीं सही_नहीं गलत_है
  no_alone: नहीं नही ना गलत nahi nahin
  courtesy: धन्यवाद शुक्रिया भाई यार कोई_बात_नहीं
  glue: यह ये है बात
bn:
  true: সঠিক সত্যি
  yes_first: হ্যাঁ হ্যা হাঁ জ্বি ঠিক_বলেছ*
  yes_alone: জি ঠিক ঠিক_আছে সঠিক একদম অবশ্যই সত্যি ঠিকই আচ্ছা
  no_first: ঠিক_না ঠিক_নয় একদম_না জি_না জ্বি_না
  no_alone: না ভুল
  courtesy: ধন্যবাদ ভাই
  glue: এটা তাই কথা
zh:
  true: 没错 沒錯 正确 确实 確實
  yes_first: 是的 对的 對的 没错 沒錯 对啊 對啊 嗯
  yes_alone: 是 对 對 正确 确实 確實 當然 当然 是这样 好 好的 行 可以 同意 没问题 沒問題
  no_first: 不对 不對 不是的 不同意
  no_alone: 不 不是 不行 不要 不可以 不好 错 错了 錯了 没有 最好不要 还是不要
  courtesy: 谢谢 謝謝 哈哈
  glue: 啊 呀 的 完全 你说得 你说的 吧 哦 啦 了 哈
ja:
  true: その通り そのとおり
  yes_first: その通り そのとおり
  yes_alone: >-
    はい うん ええ そう そうです そうだよ そうだね 正しい 合ってます 合ってる あってる 間違いない 間違いありません もちろん
    了解 いいよ いいです どうぞ オッケー 確かに たしかに それな
  no_first: いいえ 違います ちがいます
  no_alone: いや ううん 違う ちがう だめ ダメ やめて やめてください
  courtesy: ありがとう ありがとうございます 笑 www
  glue: です よ ね ー
  neither: はいはい その通りですか
ko:
  true: 맞아* 맞습니다 맞음 맞다
  yes_first: 맞아 맞아요 맞습니다 맞음 ㅇㅇ ㅇㅋ 넵 그럼요
  yes_alone: 네 예 응 어 맞아* 맞다 그래 그래요 그렇습니다 물론* 정확해* 좋아요 오케이 동의합니다
  no_first: 아니요 아뇨 아니에요 아닙니다 ㄴㄴ
  no_alone: 아니 아니야 안돼 안돼요 안_돼 안_돼요 싫어요 틀려요 틀렸어*
  courtesy: 감사합니다 고마워* ㅋ* ㅎ*
  glue: 그거 정말
th:
  true: ถูกต้อง จริง ถูกแล้ว
  yes_first: ใช่แล้ว ถูกแล้ว เห็นด้วย
  yes_alone: ใช่ ถูกต้อง จริง ครับ ค่ะ แน่นอน ได้ โอเค ตกลง
  no_alone: ไม่ ไม่ใช่ ไม่ได้ ไม่เอา ไม่จริง ไม่ถูก ผิด อย่า ไม่เห็นด้วย
  courtesy: ขอบคุณ ขอบคุณครับ ขอบคุณค่ะ ไม่เป็นไร
  glue: นะ เลย จ้า คะ
