# Words that count beside every language written in Latin letters, so that a wrong guess at the language, or a switch
# to English, cannot hide a negation or a request to forget.
not: not never isn't doesn't don't nicht niet não nunca tidak değil
doubt: maybe supposedly apparently kidding /s 🙄
forget: forget delete erase
if: if
"false": not_true
fill: don't_forget do_not_forget remember reminder please that
