fill: >-
  yang yg itu ini sebuah seorang seekor ekor para si kami kita ya iya sudah udah masih selalu biasanya sekarang juga sangat
  banget sekali memang emang kok sih deh dong loh lho nih tuh lah aja saja hanya cuma semua setiap tiap per bahwa sedang lagi
  bisa halo makasih terima_kasih tolong ingat ingatlah pengingat jangan_lupa jangan_khawatir sampai_jumpa btw wkwk* hari jam
  pukul diadakan berada terletak sebagai tetap sendiri pak bu mas mbak kak
habit: setiap tiap selalu biasanya
prep: di ke pada dengan untuk buat dalam sama
by: oleh
present: adalah ialah merupakan
past: pernah tadinya
future: akan bakal nanti segera
can: bisa boleh
must: harus* wajib
not: tidak tak nggak ngga gak ga enggak bukan belum tanpa jangan tidak_pernah nggak_pernah gak_pernah
quit: berhenti batal dibatalkan
doubt: >-
  atau apakah apa kah mungkin barangkali kayaknya sepertinya katanya kata konon kabarnya dengar denger semoga ingin pengen pengin mau
  berharap andai* seandainya misal* bayangkan anggap kira kukira pikir rasa ragu yakin percaya bilang menurut dulu dahulu
  sebelumnya hampir harus* seharusnya rencana* berencana coba bercanda becanda canda tidak_tahu kadang kan?
forget: lupakan lupain hapus
unit: rp rupiah
if: kalau kalo jika jikalau bila apabila asalkan kecuali
"false": tidak_benar nggak_benar bohong salah hoaks
me: saya aku gue gua gw pengguna
you: kamu anda kalian lu lo
they: dia ia beliau mereka
other: lain mantan lama sebelum setelah sesudah dari selain istri* suami* pacar* adik* kakak* ibu ibunya ayah* bapaknya anak* teman* bos* tetangga* saudara*
and: dan serta lalu terus
but: tapi tetapi namun karena soalnya jadi sehingga makanya meskipun walaupun sedangkan
ask: siapa kapan kenapa mengapa berapa bagaimana di_mana
light: punya mempunyai memiliki ada harga* sebesar bernama
single: tinggal lahir bernama nama* favorit* kesukaan menikah alamat* ibu_kota bekerja_di kerja_di
likes: suka menyukai senang gemar benci favorit* kesukaan vegan vegetarian alergi hobi*
names: Ada|Dan
alike:
  - punya mempunyai memiliki ada
  - suka menyukai senang gemar
  - bekerja_di kerja_di bekerja kerja
  - bulan sebulan bulanan
  - rp rupiah
affixes: ^(ber|be(?=kerja)|meng|mem|men|me|di|ng)(?=...)|(?<=...)(nya|ku|kan|lah)$
endings:
  me: ku$
fixed_order: true
