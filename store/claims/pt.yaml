letters: "[ãõ]"
fill: >-
  o a os as um uma uns umas este esta esse essa isso isto lhe nós a_gente nosso nossa nossos nossas que onde como quando
  sim já muito também ainda sempre agora atualmente normalmente só todo toda todos todas cada mesmo mesma bem pois oi olá
  pessoal gente galera obrigad* kkk* rs por_favor aliás lembre* lembra lembrando não_esque* não_se_esque* não_se_preocup*
  sem_problema* não_só até_lá nos_vemos pode podem aqui lá fica ficam acontece continua sendo de_verdade há_anos -se se_encontra
habit: todo toda todos todas cada sempre
prep: em no na nos nas num numa ao aos à às com para pra pro sobre
of: de do da dos das
by: por pelo pela
present: é são está estão tá ser estar
past: era eram foi foram estava tava tinha havia
future: vai vão vou vamos será serão em_breve um_dia
some: um uma
can: pode podem posso podemos
must: deve devem devo devemos tem_que têm_que tem_de
not: não nunca jamais nem ninguém nenhum nenhuma sem
quit: parou parei deixou deixei largou larguei cancel*
doubt: >-
  ou talvez provavelmente possivelmente será_que tomara quer quero queria gostaria espero sonha supo* imagin* acho acha achava
  pensa penso pensando pensei acredito duvido parece dizem diz disse disseram ouvi boato* antes antigamente costumava
  anos_atrás quase deveria poderia seria pretende planeja* tenta tentando precisa
  brincadeira brincando zoeira não_sei sei_lá perguntou às_vezes né?
forget: esquece esqueça esqueçam apaga apague
unit: reais r$ euro euros €
if: se caso a_menos_que desde_que
"false": não_é_verdade mentira falso
me: eu me mim sou estou tô comigo usuário usuária utilizador
my: meu minha meus minhas
you: você vocês vc tu te alguém quem
your: teu tua
they: ele ela eles elas dele dela que
their: seu sua seus suas
other: >-
  outro outra outros outras antigo antiga ex anterior depois antes_de desde exceto mulher esposa marido namorad* irmã irmão
  irmãos mãe pai pais filho filha filhos filhas primo prima amig* chefe vizinh* colega*
and: e
but: mas porque pq porém embora então enquanto já_que por_isso
ask: quem qual quanto por_que cadê
light: tem têm tenho temos há possui custa custam chama se_chama
single: mora moro moram vive vivo nasceu chama chamo se_chama trabalha_na trabalha_no trabalho_na trabalho_no favorit* casado casada endereço capital
likes: prefer* prefiro gosta gosto adora adoro odeia odeio favorit* vegan* vegetarian* alérgic* fala come bebe
names: Dom
alike:
  - euro euros €
  - reais r$
  - tem têm tenho temos há possui
  - mora moro moram moramos vive vivo
  - trabalha_na trabalha_no trabalho_na trabalho_no trabalha trabalho
  - gosta gosto adora adoro
  - dá dou
  - faz faço
  - mês mensal mensais
affixes: (?<=...)([aeo]s?|[ae]m|[aei]mos|[aei]ndo|avam?|ou)$
endings:
  past: (avam?|iam?|ou|eu|aram)$
  doubt: (riam?|ssem?)$
  future: r(á|ão|ei)$
  me: (o|ei)$
labels: true
