letters: "[ğşı]|yor"
fill: >-
  bir bu şu de da ki biz bizim bize çok hep her hala hâlâ halen zaten artık şimdi şu_an şu_anda gerçekten sadece tabii
  evet ya yani işte bile hiç tüm bütün kendi olarak merhaba selam arkadaşlar lütfen teşekkürler bu_arada unutma unutmayın
  hatırla* aklında_olsun merak_etme* sorun_değil görüşürüz biliyorsun* burada orada günü günleri saat yapılıyor yapılır
  bulunuyor oluyor olur yıllardır bunu şunu
habit: her hep
prep: ile için
past: idi vardı yoktu değildi
future: olacak yakında
must: zorunda
not: değil* yok yoktu yoktur hayır asla hiçbir*
quit: bıraktı* bırakmış ayrıldı* iptal vazgeçti*
doubt: >-
  mi mı mu mü miydi muydu midir mudur misin musun veya ya_da yoksa acaba belki galiba sanırım sanki herhalde muhtemelen güya sözde keşke
  umarım inşallah istiyor* ister istedi* isterdi* diyelim varsay* farz hayal düşün* sanıyor* sanmıyorum zannet* bence inanm* şüphe*
  diyor* dedi* söyl* duydum göre eskiden önceden zamanında neredeyse planlıyor* lazım gerek olabilir olsa* olmak
  şaka* bilmiyorum bazen emin_değil*
forget: unut unutun unutabilirsin sil silin
unit: lira* tl ₺
if: eğer şayet ise
"false": doğru_değil yalan yanlış
me: ben bana beni bende kullanıcı
my: benim
you: sen sana siz size
your: senin sizin
they: o ona onu onlar kendisi
their: onun onların
other: >-
  başka diğer eski önceki önce sonra hariç yerine eşi eşim karısı kocası kardeş* abi abisi abim ablası ablam annesi annem babası babam
  oğlu oğlum kızı kızım arkadaşı arkadaşım patronu komşu* sevgili* kuzen*
and: ve
but: ama fakat ancak çünkü o_yüzden bu_yüzden oysa
ask: kim neden niye nerede ne_zaman kaç hangi nasıl
light: var vardır yok yoktur sahip
single: yaşıyor* yaşar oturuyor* doğdu* doğumlu adı ismi favori evli adres* başkent*
likes: tercih sever* seviyor* sevmez sevmiyor* bayılır nefret favori vegan* vejetaryen* alerji*
alike:
  - var vardır yok yoktur sahip
  - yaşıyor* yaşar yaşamıyor* oturuyor* oturmuyor*
  - sever* seviyor* sevmez sevmem sevmiyor*
  - yer yerim yiyor* yemez yemem yemiyor*
  - lira* tl ₺
  - ayda aylık
filler: (?<=\w)'[^\W\d]+
affixes: >-
  (?<=...)(m?[iuü]yor\w*|m[ae](z\w*|m|d[iı]\w*)|[aeiuü]r(d[iuü])?([iuü]m)?|y?[ae]c[ae][kğ]\w*|m[iuü]ş\w*
  |(l[ae]r)?(s?[iuü]n?|[iuü]?m)?([dt][ae]n?|y?[ae])?(y?[dt][iuü][rm]?|y?[iuü]m)?)$
endings:
  not: m[iuü]yor|m[ae](z(l[ae]r|di)?$|di[mk]?$|y[ae]c[ae][kğ]|miş)|..m[ae]m$
  past: "[dt][iuü][mk]?$"
  doubt: m[iuü]ş(l[ae]r)?$|(yor|r|z|y)s[ae]m?$|s[ae]ydi|[ae]bilir$|m[ae]li$|s[iuü]n$|m[ae]k$
  future: "[ae]c[ae][kğ]"
  me: "[iuü]m$"
head_final: true
inflects: true
