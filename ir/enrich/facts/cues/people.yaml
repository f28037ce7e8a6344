# Nouns for people; the first cue that fits a word decides.
#   side         victim, suspect, police or animal
#   role         GROUP:ROLE, or ROLE/ROLE for either; no one person has two roles of a group
#   vehicle      the one that the noun itself implies
#   count        how many the noun itself stands for
#   fits_anyone  it may be another word for whoever was mentioned before
cues:
  couple:
    pattern: casal|casalzinho|casais
    count: 2
    role: kin:partner/parent/other
    yes: [Casal é preso]
    no: [a casa]
  two_together:
    pattern: dupla(?! tentativa)|ambos|ambas|gemeos|gemeas
    count: 2
    yes: [a dupla fugiu]
    no: [dupla tentativa de homicídio]
  three_together:
    pattern: trio
    count: 3
    yes: [Trio é detido]
    no: [triozinho]
  four_together:
    pattern: quarteto
    count: 4
    yes: [Quarteto é detido]
    no: [no quarto]
  victim:
    pattern: vitimas?|solicitantes?|noticiantes?|ofendid[oa]s?|refe(m|ns)|pacientes?
    side: victim
    fits_anyone: true
    yes: [a vítima]
    no: [vitimou]
  suspect:
    pattern:
      - suspeit(o|os|as)|(?<=a )suspeita(?! e de| e que| de que)|acusad[oa]s?|autor(a|es|as)?|agressor(a|es|as)?|investigad[oa]s?|indiciad[oa]s?
      - criminosos?|((?<=\ba )|(?<=\bas )|(?<=\buma )|(?<=\bduas ))criminosas?|bandid[oa]s?|ladr(ao|oes|a|as)|assaltantes?|traficantes?|atirador(es)?|golpistas?|estelionatari[oa]s?
      - foragid[oa]s?|abordad(o|os)(?<=o abordado)|meliantes?|marginais|larapios?|infrator(a|es)?|assassin(o|os)|invasor(es)?|encapuzados
      - contrabandistas?|receptador(es)?|sequestrador(es)?|estuprador(es)?|elementos?|mandantes?|pistoleiros?|intermediarios?|executor(es)?|coautor(a|es)?|matador(es)?|gatunos?|valentao|integrantes?|membros(?= d)|vandalos
    side: suspect
    fits_anyone: true
    yes: [o suspeito, dois ladrões, a suspeita fugiu]
    no: [atitude suspeita]
  accomplice:
    pattern: comparsas?|cumplices?|batedor(es)?|olheiros?
    side: suspect
    role: crime:accomplice
    yes: [o comparsa]
    no: [compareceu]
  officer:
    pattern:
      - (?<![a-z]{4} )(policial|militar)|policiais|militares|pms|(?<=\bum )pm|pm(?= (e (ferid|balead|mort|pres)|fica|ferid|balead|morre|de folga))
      - soldados?|(?<=\bum )cabo|cabo(?= e [a-z]+ (foram|sao|ficam))|sargentos?|tenente|agentes?|guardas?|bombeiros?|delegad[oa]s?|investigador(es)?|socorristas?|peritos?
    side: police
    yes: [um policial, o soldado]
    no: [a Polícia Militar]
  animal:
    pattern:
      - anima(l|is)|cao|caes|cachorr[oa]s?|cadelas?|gat[oa]s?|filhotes?|cavalos?|eguas?|bois?|vacas?|bezerr[oa]s?|bovinos?|gado
      - porcos?|suinos?|frangos?|aves?|bich[a-z]+|pinta?inhos?|leit(ao|oes)|reses|tilapias?|tatus?|carcacas?|novilh[oa]s?|galinhas?|peixes?|capivaras?|oncas?|antas?|ovelhas?|cobras?|pets?|passaros?
    side: animal
    yes: [22 mil pintinhos]
    no: [animado]
  driver:
    pattern: motoristas?|motoras?|taxistas?
    role: seat:driver
    yes: [a motorista]
    no: [motor]
  lorry_driver:
    pattern: caminhoneir[oa]s?|carreteiros?
    role: seat:driver
    vehicle: caminhao
    yes: [o caminhoneiro]
    no: [a caminhonete]
  occupant:
    pattern: ocupantes?
    role: seat:driver/rider/passenger
    fits_anyone: true
    yes: [os ocupantes]
    no: [a ocupação]
  driver_or_rider:
    pattern: condutor(a|es|as)?|pilotos?
    role: seat:driver/rider
    yes: [a condutora]
    no: [a conduta]
  rider:
    pattern: motociclistas?|motoqueir[oa]s?|motoboys?|motocas?|mototaxistas?
    role: seat:rider
    vehicle: moto
    yes: [o motociclista]
    no: [a motocicleta]
  passenger:
    pattern: passageir[oa]s?|caronas?|caroneir[oa]s?|garupas?
    role: seat:passenger
    yes: [a passageira]
    no: [a passagem]
  on_foot:
    pattern: pedestres?|ciclistas?|andarilhos?|transeuntes?
    role: seat:none
    yes: [um pedestre]
    no: [a ciclovia]
  parent:
    pattern: pai|mae|(?<=\bos )pais|padrasto|madrasta|genitor(a)?
    role: kin:parent
    yes: [o pai]
    no: [no país]
  child_of:
    pattern: filh[oa]s?|filhinh[oa]s?|entead[oa]s?
    role: kin:child
    yes: [a filha]
    no: [o filhote]
  other_kin:
    pattern: irma(o|os|s)?|prim[oa]s?|ti[oa]s?|sobrinh[oa]s?|avos?|net[oa]s?|sogr[oa]|genro|nora|cunhad[oa]s?|amig[oa]s?|colegas?|vizinh[oa]s?
    role: kin:other
    yes: [a sogra]
    no: [a vizinhança]
  partner:
    pattern: <a_partner>|ex(?![- ][a-z]*(mari|espo|comp|namo|mulh|conv|noiv))(?!-)
    role: kin:partner
    yes: [o marido, pelo ex]
    no: [o ex-prefeito]
  anyone:
    pattern:
      - home(m|ns)|mulher(es)?|pessoas?|jove(m|ns)|rapaz(es)?|mocas?|masculinos?|femininas?|individuos?|sujeitos?|caras?|cidada(o|os)?
      - ele|ela|eles|elas|(?<=\b[oa] )mesm[oa](?= foi )|senhor(a|es)?|envolvid[oa]s?(?<=os envolvidos)|adult[oa]s?|corpos?|cadaver(es)?|maluco|guris?|gurias?|pias?|mlks?|moleques?|camaradas?|mocos?|caboclos?|vagabundos?|muie|homi
    fits_anyone: true
    yes: [um homem, uma feminina]
    no: [homenagem]
  minor:
    pattern: adolescentes?|menor(es)?|criancas?|bebes?|menin[oa]s?|garot[oa]s?|recem-nascid[oa]s?
    role: age:minor
    yes: [um adolescente]
    no: [bebeu]
  elder:
    pattern: idos[oa]s?|aposentad[oa]s?
    role: age:elder
    yes: [a idosa]
    no: [a idade]
  by_trade:
    pattern:
      - morador(a|es|as)?|proprietari[oa]s?|don[oa]s?|comerciantes?|empresari[oa]s?|funcionari[oa]s?|trabalhador(a|es|as)?|operari[oa]s?
      - clientes?|fregues(a|es)?|estudantes?|alun[oa]s?|turistas?|banhistas?|pescador(es)?|agricultor(a|es)?|produtor(a|es)?|caseir[oa]|professor(a|es)?
      - vigias?|vigilantes?|segurancas?(?<=[mo] seguranca)|frentistas?|entregador(a|es)?|pedreiros?|mecanicos?|pintor(es)?|vendedor(a|es)?
      - advogad[oa]s?|medic[oa]s?|enfermeir[oa]s?|vereador(a|es)?|prefeit[oa]|pastor(a)?|padre|servidor(a|es)?|gerentes?|atendentes?|cobrador(a)?
      - barbeiro|borracheiro|costureira|cabeleireir[oa]|acougueiro|cozinheir[oa]|garcom|porteiro|servente|ajudante|auxiliar|diarista|eletricista|dentista
      - detent[oa]s?|indigenas?|gestantes?|gravidas?|torcedor(a|es)?|brasileir[oa]s(?= )|paraguai[oa]s?(?= (sao|foram|foi))|responsave(l|is)|testemunhas?|tripulantes?|(viti|api|avi|pisci|suino|fumi|horti|cafei)cultor(a|es)?|portuarios?|serralheiros?|carpinteiros?|marceneiros?|metalurgicos?|pecuaristas?|fazendeiros?|sitiantes?|colonos?|lavrador(es)?|catador(a|es)?|zelador(a)?|balconistas?|manicure|merendeira|universitari[oa]s?|cantor(a)?|jogador(a)?|goleiro|arbitro|atletas?|jornalistas?|radialistas?|engenheir[oa]s?|corretor(a)?|tecnic[oa](?= (de|em) )|operador(a)?|soldador(es)?|tratorista|chapeiro|padeiro|feirante|ambulante|gari|peao|travesti|surfistas?|hospedes?|fregues(a|es)?|patrao|patroa|lojistas?|voluntari[oa]s?|parentes?|familiares|arrendatari[oa]|carcereiros?|coletor(es)?|chofer
    yes: [o comerciante, uma dentista]
    no: [o comércio]
  the_other:
    pattern: (outr[oa]s?|demais)(?=,| (de \d|a caminho|no hospital|na ambulancia|foi|foram|e |sao|fic|est[aea]|morr|ferid|balead|pres[oa]|detid|[a-z]{2,}(ou|eu|iu|ram|ve)\b))
    fits_anyone: true
    yes: [outro ficou ferido]
    no: [outro carro]
  the_second:
    pattern: (?<=\bum )segundo(?= (baleado|ferido|esfaqueado))
    fits_anyone: true
    yes: [um segundo baleado]
    no: [um segundo depois]
  all_of_them:
    pattern: tod[oa]s(?= (foram|morreram|ficaram|acabaram|sofreram|tiveram|receberam|estao|pres|detid))
    fits_anyone: true
    yes: [Todos foram capturados]
    no: [todos os dias]
  bare_number:
    pattern: (\d{1,3}|<small_number>|quatorze|catorze|dez[a-z]{4,6}|trinta|quarenta)(?= (del[ae]s|se (fer|machuc|afog|entreg)|da mesma familia|tiveram|acaba|desaparec|d[oa]s \d|por (trafico|roubo|furto|porte|homicidio|receptacao|contrabando|assalto|morte|matar|estelionato|suspeita)|com (maconha|drogas?|cocaina|crack|armas?|\d)|no hospital|foi|foram|sao|fic[ao]|est[aea]|seguem?|morr|mort[oa]|ferid|balead|pres[oa]|detid|esfaquead|socorrid|machucad|internad|atropelad|intoxicad|hospitalizad|conduzid|lesionad|(leves?|graves?|moderad[oa]s?)(?=[,.;]| e )|que |com ferim|com lesoes|em estado|codigo|gravemente|levemente|[a-z]{2,}ram\b)|(?<=[oa]s dois)|(?<=as duas)|(?<=[oa]s tres))(?! (?!(del[ae]|d[oa]|apos|mais|juntos|lesoes|leve|grave|todo)s?\b)(?!([a-z]+[ai]d|mort|pres)[oa]s\b)[a-z]+s\b)
    fits_anyone: true
    yes: [dois mortos, um deles, os três]
    no: [dois carros, os dois veículos]
  number_as_object:
    pattern:
      - ((?<=\bmata )|(?<=\bmatam )|(?<=\bmatou )|(?<=\bmatar )|(?<=\bfere )|(?<=\bferem )|(?<=\bferiu )|(?<=\bprende )|(?<=\bprendem )|(?<=\bprendeu )|(?<=\bdetem )|(?<=\batropela )|(?<=\batropelou )|(?<=\bao menos )|(?<=\bpelo menos ))(\d{1,3}|<small_number>)(?=[,.;:\n]| (em|n[oa]s?|e|por|com|apos|durante|de proposito|a tiros|d[ae] mesm[ao])\b)
    fits_anyone: true
    yes: [Batida mata três na rodovia]
    no: [Raio mata três bois]
  unlisted:  # known for a person only by what befell it
    pattern: ((?<=\b[oa] )|(?<=\bum )|(?<=\buma ))[a-z]{4,}+(?= (sofreu|morreu|fraturou|se feriu|ficou ferid|teve (ferim|les|escor|frat|queim)|foi (socorrid|balead|esfaquead|atropelad|internad|detid|mort)))
    yes: [O marinheiro sofreu um corte]
    no: [O navio zarpou]
  counted_noun:  # any trade or origin that the lists above lack, as long as it is counted
    pattern: "[a-z]{4,}+(?<=s)(?= (que |foram|ficaram|ficam|sao|acabaram|morre|se fer|sofreram|tiveram|receberam))"
    fits_anyone: true
    yes: [três apicultoras foram]
    no: [três apicultoras vendem]
  by_age:
    pattern: "[a-z]{3,}+(?=,? (de )?\\d\\d? anos|, \\d\\d,)(?<!cerca)(?<!mais)(?<!aproximadamente)(?<!apenas)(?<!com)(?<!tinha)(?<!havia)(?<!por)(?<!aos)(?<!pena)(?<!tem)(?<!ate)(?<!uns)(?<!faz)(?<!durante)(?<!apos)(?<!cumpre)(?<!quase)"
    fits_anyone: true
    yes: ["Maicon Stelmach, de 27 anos"]
    no: [há 20 anos]
