# Words that may count time from the day on which they were said: "next week", "in two months", "soon". Weekdays and
# words such as "tomorrow" are in store/text/dates.yaml. `_` is a space, and a final `*` stands for any ending.
week: >-
  week weeks fortnight недел* semana* semaine* minggu pekan woche* हफ्ते हफ़्ते सप्ताह settiman* hafta* tydzień tygod* weken
  সপ্তাহ* 周 星期 礼拜 週 주 주에 다음주* 이번주* 지난주* สัปดาห์ อาทิตย์ أسبوع* الأسبوع أسابيع
this_weekend: >-
  this_weekend в_эти_выходные este_fin_de_semana este_finde ce_week-end neste_fim_de_semana dieses_wochenende
  questo_weekend questo_fine_settimana dit_weekend w_ten_weekend bu_hafta_sonu akhir_pekan_ini 这周末 本周末 今週末 이번_주말*
other: >-
  weekend days month months year years ago soon next recently currently upcoming this_spring this_summer this_autumn
  this_fall this_winter last_spring last_summer last_autumn last_fall last_winter
  выходн* дня дней месяц* год года году лет назад скоро недавно следующ*
  finde días mes meses año años próxim* pronto que_viene
  week-end jours mois ans année* prochain* bientôt récemment
  dias mês ano anos em_breve que_vem
  bulan tahun depan lalu segera hari_lagi
  wochenende tagen monat* jahr jahre jahren nächst* bald demnächst kürzlich
  दिन महीने महीना साल अगले पिछले जल्द कल परसों
  giorni mese mesi anno anni prossim* scors* presto
  gün_sonra gün_önce ay yıl sene gelecek geçen önümüzdeki yakında
  dni miesiąc* miesięcy rok roku lat lata temu przyszł* wkrótce
  dagen maand* jaar geleden volgend* binnenkort
  أيام يومين شهر* الشهر أشهر السنة العام القادم* المقبل* قريبا
  দিন মাস* বছর* আগামী গত শীঘ্রই
  天后 天前 个月 個月 下月 本月 今年 明年 去年 年后 年前 最近 即将 日後 日前 今月 来月 先月 ヶ月 か月 来年 もうすぐ
  주말* 달 달에 다음달* 개월 올해* 내년* 작년* 일_후 일_전 곧 เดือน ปีหน้า ปีนี้ ปีที่แล้ว เร็วๆ
