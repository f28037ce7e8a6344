# Which part of a story a clause tells, so that its place and day can be given to the right event.
#
#   origin   says outright where or when the event was
#   event    tells the event
#   loot     tells where goods were taken: the event in a follow-up, and otherwise beside the point
#   past     tells of months or years ago: the event in a follow-up, and otherwise history
#   death    tells a death, which may have come later and elsewhere
#   found    tells a find, which may have come later and elsewhere
#   arrest   tells an arrest: the event in a first report, and later in a follow-up
#   later    tells what was done or said afterwards
#   aside    tells of something else
#
# A cue with a `reach` speaks only for what follows it within so many characters.
words:
  affair: [crimes?, caso, fatos?, acidente, ocorrencia, ataque, atentado, homicidio, assassinato,
    feminicidio, latrocinio, execucao, roubo, assalto, furto, batida, colisao, atropelamento, capotamento,
    tombamento, sinistro, incendio, fogo, afogamento, confronto, tiroteio, briga, 'agress(?:ao|oes)',
    abusos?, estupro, golpe, apreensao, flagrante, tragedia, chacina, desaparecimento, situacao, episodio,
    acao, tudo, confusao, explosao]
  hurt: [balead, alvejad, esfaquead, assassinad, executad, espancad, agredid, atropelad, estuprad, abusad,
    estrangulad, asfixiad, atacad, atingid, ferid, golpead, apunhalad, degolad, queimad, carbonizad,
    colhid, prensad, esmagad, arrastad, assaltad, rendid, sequestrad, enganad, ludibriad, lesad, torturad,
    arrombad, invadid, incendiad, destruid, consumid, vitimad, acidentad]
  crime_verb: [matar, assassinar, executar, atirar, balear, esfaquear, espancar, agredir, atropelar,
    estuprar, abusar, roubar, assaltar, furtar, atear, incendiar, aplicar, enganar, causar, provocar,
    sequestrar, invadir, estrangular, atacar, ferir, mandar, encomendar, participar, cometer, praticar]
  no_deed: [foi, ficou, confirmou, informou, atendeu, chegou, morreu, fugiu, seguiu, saiu, divulgou,
    prendeu, acabou, continuou]
  deed: [mat, assassin, execut, atir, bale, esfaque, espanc, atropel, estupr, roub, assalt, furt, arromb,
    capot, tomb, afog, atac, vitim, derrap, afund, escap, incendi, dispar]
  processed: [identificad, reconhecid, liberad, indiciad, denunciad, condenad, julgad, ouvid, transferid,
    internad, hospitalizad, divulgad, confirmad, concluid, solt, abandonad, controlad, debelad, atualizad, publicad]
  crime_done: [<crime_verb>, matado, atirado, participado, cometido, praticado, roubado, furtado]
cues:
  happened:
    pattern: (?:aconteceu|aconteceram|ocorreu|ocorreram|ocorrera|(?:ocorrid|acontecid|cometid|praticad)[oa]s?|se deu|rolou)
    stage: origin
    yes: [O crime aconteceu em Irati, estupro ocorrido no dia 7]
    no: [a ocorrência segue]
  was_recorded:
    pattern:
      - <affair>,? (?:que )?(?:(?:foi|foram|havia sido) )?registrad[oa]s?
      - (?:o|a|os|as) <affair> (?:foi|foram|comecou|teve inicio)(?= (?:n[oa]s?|em|ontem|hoje|por volta|as|ha|dia|nest[ae]|ness[ae])\b)
      - (?:local|data|dia|hora) d[oa] (?:fato|ocorrencia)(?= ?:)
    stage: origin
    yes: [O caso foi registrado em Irati, O acidente foi na BR-277, "Data do fato: 12/11"]
    no: [O boletim foi registrado, O caso foi entregue]
  last_seen:
    pattern:
      - vist[oa]s? pela ultima vez
      - (?:desaparecid|sumid|procurad|internad|hospitalizad)[oa]s?(?= (?:desde|ha|havia)\b)
      - nao (?:da|dava|deu) noticias?|nao (?:e|era|foi) (?:mais )?vist[oa]
    stage: origin
    reach: 70
    yes: [visto pela última vez, estava internado desde o dia 4]
    no: [está internado em Londrina]
  was_at:
    pattern: foi(?= em\b)|(?<=[,.] )foi(?= n[oa]\b)
    stage: origin
    reach: 25
    yes: [e foi em Cambé]
    no: [foi embora]
  since:
    pattern: (?<!preso )(?<!presa )(?<!presos )(?<!cadeia )(?<!va )(?<!vam )(?<!iam )(?<!do )(?<!da )desde(?! (?:\w+ )?(?:19|20)\d\d)
    stage: event
    reach: 25
    yes: [submerso desde sábado, ninguém sabia dele desde o dia 13]
    no: [preso desde o dia 11, morava desde a infância]
  accused_of:
    pattern:
      - (?:de|por|apos|teria|ter|confess\w+) (?:ter )?(?:tentar |tentado )?<crime_done>
      - (?<!confirmou )(?<!confirma )(?<!lamenta )(?:pel[oa]s?|na|no|d[oa]s?|por|a) mortes?(?= d[eoa]s?\b)
    stage: event
    yes: [suspeito de matar a esposa, preso pela morte do pintor]
    no: [suspeito de fugir]
  whose_deed:
    pattern: (?:que|quem)(?= (?:se |[oa] )?(?!<no_deed>\b)\w+(?:ou|eu|iu|aram|eram|iram)\b)
    stage: event
    yes: [o homem que perfurou o pulmão, quem puxou o gatilho]
    no: [que foi preso, que mora ali]
  suffered:
    pattern:
      - <hurt>[oa]s?|(?:foi|foram|sido|ser|e|sao|acabou|fora) mort[oa]s?
      - mort[oa]s? (?:a|com|por|pel[oa])|(?:encontrad|achad|localizad)[oa]s? (?:mort[oa]s?|sem vida)
      - (?:levou|levaram|tomou|sofreu) (?:\w+ )?(?:tiros?|facadas?|acidente|queimaduras|golpes?)
      - (?<=, )mort[oa]s?(?! (?:dias|horas|apos|depois))
    stage: event
    yes: [foi baleado, havia sido morta, morto a tiros, levou três tiros]
    no: [levou o carro]
  did:
    pattern:
      - <deed>(?:ou|aram|am)
      - mata(?= (?:[oa]s?|um|uma|dois|duas|tres|homem|mulher|jovem)\b)
      - (?:agred|invad|colid|sum|fer|ating|explod|ca|destru)i(?:u|ram)
      - (?:bat|desaparec|rend|submerg)[ei](?:u|ram)|tir(?:ou|aram) a vida|matador|assassin[oa]s?
      - atirador(?:es)?|pegou fogo|pega fogo|ateou|perdeu|tirou|transferiu|afogad[oa]s?
      - desaparecid[oa]s?|trocou tiros|troca de tiros|tomba|capota|bate|colide
    stage: event
    yes: [que mataram o pintor, o ônibus tombou, se afogou]
    no: [área de mata fechada]
  named:
    pattern:
      - crime|fogo|chamas|fuga|acidente|ataque|atentado|homicidio|assassinato|feminicidio|latrocinio
      - execucao|roubo|assalto|furto|batida|colisao|atropelamento|capotamento|tombamento|engavetamento
      - incendio|afogamento|confronto|tiroteio|briga|agressao|estupro|golpe|tragedia|chacina
      - desaparecimento|explosao|disparos|tiros|facadas|arrastao|sequestro
    stage: event
    yes: [vítima do acidente de sábado]
    no: [vítima é velada]
  seized:
    pattern: apreen(?:d\w+|sao)|flagrad[oa]s?|flagr(?:ou|aram)|descobert[oa]s?|retid[oa]s?
    stage: event
    yes: [a droga apreendida]
    no: [aprendeu]
  taken:
    pattern:
      - (?:roubad|furtad|subtraid)[oa]s?|(?:havia|haviam|tinha|tinham) sido (?:levad|tomad)[oa]s?
      - '(?:levad|tomad)[oa]s? (?:de assalto|(?:em|no|num|durante)(?: um| o)? (?:assalto|roubo|furto)|por (?:ladroes|assaltantes|bandidos))'
    stage: loot
    reach: 75
    yes: [um Corolla roubado em Ibiporã]
    no: [foi levado ao hospital]
  was_taken:
    pattern: (?<!que )(?:foi|foram|e|sao|teve \w+ \w+|tem \w+) (?:roubad|furtad)[oa]s?
    stage: event
    yes: [A moto foi furtada]
    no: [a moto furtada]
  died:
    pattern:
      - morre|morrem|morreu|morreram|faleceu|faleceram|falece
      - (?:veio|vindo|entrou) (?:a|em) (?:obito|falecer)|nao resist\w+|morte (?:cerebral|encefalica)
    stage: death
    yes: [morreu no hospital, não resistiu]
    no: [morro]
  arrested:
    pattern:
      - pres[oa]s?(?! (?:as|nas|entre as) ferragens)|prend(?:e|em|eu|eram)|pris(?:ao|oes)|detid[oa]s?
      - capturad[oa]s?|captur(?:a|ou|aram)
      - (?:recuperad|recapturad|barrad|grampead|enquadrad|autuad)[oa]s?
      - (?:recuper|grampe|peg)(?:ou|aram)|recupera
      - cai(?:u|ram)(?= em \w+ [oa]s? | [oa]s? (?:suspeit|autor|homem|dupla))|cumpri(?:u|ram|d[oa]s?)
      - se (?:entreg|apresent)(?:a|ou|aram)|(?:entregou|apresentou)-se|escondid[oa]s? em
      - (?:intercept|abord)(?:ad[oa]s?|ou|aram)|deflagr\w+
    stage: arrest
    yes: [foi preso em Toledo, a polícia recuperou]
    no: [ficou preso às ferragens]
  found:
    pattern:
      - (?:localizad|encontrad|achad|resgatad)[oa]s?|(?:localiz|encontr|ach|resgat)(?:ou|aram|a|am)
      - buscas|(?:re)?apareceu|surgiu
    stage: found
    yes: [o corpo foi encontrado, bombeiros resgatam]
    no: [encontro]
  long_before:
    pattern:
      - (?:em|desde) (?:janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro|(?:19|20)\d\d)
      - no (?:ano|mes) passado|n?este ano|no (?:primeiro |segundo )?semestre|recorde anterior
      - investigac\w+ (?:comec\w+|teve inicio|tiveram inicio)
    stage: past
    reach: 130
    yes: [em março, no ano passado, A investigação começou]
    no: [em 4 de março]
  mourned:
    pattern:
      - (?:sepultad|(?:foi|foram|sera|serao|e) enterrad|velad|cremad|homenagead)[oa]s?
      - <not_leaving>(?:sepultamento|enterro|velorio)|vela(?= (?:vitimas?|[oa]s?|corpos?|jovem)\b)|enterr(?:a|ou|aram)|adeus|despedida
      - se despede\w*|luto|missa|protest\w+|manifestacao|passeata
    stage: later
    yes: [será sepultado em Reserva]
    no: [revelado]
  handled:
    pattern:
      - <processed>[oa]s?
      - (?:identific|confirm|divulg|indici|denunci|liber)(?:ou|aram)|conclui[u]?|reconhece(?:u|ram)
      - (?:receb\w+|teve) alta|audiencia|pesagem|depoimento|coletiva|entrevista|laudo|boletim medico
      - pedi(?:u|ram) justica|retomad[oa]s?|retomaram|reforca|continuam?|seguem?|permanecem?
      - ate (?:o momento|agora|a (?:publicacao|ultima|manha|tarde|noite)|o fechamento)
    stage: later
    reach: 65
    yes: [foi identificado nesta terça, confirmou nesta sexta]
    no: [identidade]
  record:
    pattern:
      - (?:ja )?(?:respond(?:e|ia|eu|iam)|(?:tinha|tem|possui|possuia|com) (?:\w+ )?(?:passage(?:m|ns)|antecedentes))(?= (?:por|pela|a|criminais|policiais)\b)
      - ja (?:havia|tinha) sido (?:pres|detid|condenad)[oa]
      - (?:saiu|saido|fugiu|fugido|foragid[oa]|deixado|deixou) d?[ao] (?:cadeia|prisao|presidio|penitenciaria)
    stage: aside
    reach: 45
    yes: [já respondia por agredir, tinha passagens por roubo]
    no: [não respondeu]
  papers:
    pattern:
      - 'medida protetiva|expedid[oa]|nascid[oa]s?|nasceu|completaria(?: \d+ anos)?'
      - (?:alerta|registro|queixa|indicativo) de (?:furto|roubo)
    stage: aside
    reach: 12
    yes: [tinha registro de furto em Canoas, medida protetiva desde setembro]
    no: [registro de arma]
  another:
    pattern:
      - outr[oa] <affair>|<affair> (?:semelhante|parecid[oa]|anterior)
      - (?:nao (?:\w+ ){1,2}|sem |se ha |se tem |possivel |descarta )(?:ligacao|relacao) com
      - ultim[oa] <affair>|mesm[oa] (?:trecho|ponto|local|curva|rua),? (?:em que|onde)|relembre
      - leia (?:tambem|mais)|nao confundir com|nao e (?:aquel[ea]|[oa] mesm[oa]) <affair>
    stage: aside
    yes: [Em outro acidente, não vê ligação com a execução, não é aquele caso]
    no: [o outro carro]
