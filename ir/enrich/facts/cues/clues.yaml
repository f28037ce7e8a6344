# What helps to tell whether two reports are of one event (ir/enrich/clues.py). None of it is stored.
# A cue with a `group` is one value of that group. Two reports that have values in a group and share none
# are likely to be of different events.
words:
  someone: [homem, mulher, rapaz, moca, jovem, adolescente, menino, menina, garoto, garota, idoso, idosa, guri, pia, cara, filho, filha,
            vitima]
  attacked:
    - (mort|assassinad|executad|balead|esfaquead|estrangulad|alvejad|fuzilad|espancad|atacad)[oa]s?|mat(a|am|ou|aram)|morre[um]?|corpo|tiros?|facadas?
  inside:
    - em|n[oa]|num|numa|(dentro|interior|porta|saida|patio|fundos|meio|frente) (d[aeo]|a|ao)
  # Only beside the attack: a suspect is arrested, and a victim mourned, somewhere else.
  at:
    - (<attacked>( [^ .;\n]+){0,10}? <inside>|invad[a-z]+)( (uma?|[oa]|sua|seu|propri[oa]))*
  early: ['(inicio|comeco|comecinho) d[ae]']
  late: ['(fim|final|finalzinho) d[ae]']
  whole: ['(?<!inicio d[ae] )(?<!comeco d[ae] )(?<!comecinho d[ae] )(?<!fim d[ae] )(?<!final d[ae] )(?<!finalzinho d[ae] )']
  an_event: [homicidio, assassinato, feminicidio, execucao, acidente, atropelamento, assalto, roubo, furto, incendio, afogamento, apreensao]
  a_victim: [<someone>, pessoa, crianca, banhista, turista, pescador, pedestre, ciclista, motociclista, motorista, caminhoneiro,
             morador, moradora, detento, preso, trabalhador]
  struck: [mort, assassinad, executad, balead, esfaquead, afogad, atropelad, alvejad, colhid, desaparecid]
  kin: ['(prim|irma|filh|sobrinh|ti|cunhad|amig|vizinh|net|genr)[oa]?', pai, mae]
  dies: ['(,? de [a-z0-9]+ anos,?)? (morre|morreu|faleceu)']
  slain: ['(mort|assassinad|executad)[oa]s?']
  motorcycle_model: [biz, titan, cg, bros, xre, fazer, twister, hornet, ybr]
  model:
    [gol, uno, palio, celta, corsa, onix, hb20, kwid, ka, fiesta, fox, voyage, saveiro, strada, montana, toro,
     hilux, s10, s-10, ranger, amarok, l200, frontier, corolla, civic, cruze, jetta, golf, polo, virtus, sandero,
     logan, duster, renegade, compass, creta, tracker, t-cross, ecosport, kicks, hrv, hr-v, prisma, cobalt, siena,
     argo, mobi, cronos, astra, vectra, monza, chevette, santana, parati, escort, fusca, kombi, fiorino, doblo,
     spin, meriva, focus, fusion, clio, punto, etios, yaris, sw4, pajero, tucson, ducato, sprinter, scania,
     volvo, iveco, <motorcycle_model>]
cues:
  age:
    pattern: (?<!cerca de )(?<!aparenta )(?<!aparentando )(?<!uns )(?<!aproximadamente )(?<!ha )(?<!faz )(?<!por )(?<!apos )(?<!havia )(?<!ate )(?<![0-9][,.])(?:\d\d?, )*(?:\d\d? e )?\d\d? ?anos(?! (?:de (?:pris|reclus|cadeia|deten|prof|carreira|casad|servico|empresa|estrada)|atras|depois|antes|n[ao] ))
    yes: [um homem de 38 anos, 'pai e filho, de 49 e 20 anos', 'masculino, 22 anos']
    no: [mora ali há 12 anos, um homem de cerca de 60 anos, a pena é de 15 anos de reclusão]
  bare_age:
    pattern: (?:(?:(?<=[a-z], )|(?<=\b[a-z]\., ))(?:de )?|<someone> (?:de|tinha) )[1-9]\d(?:a(?= ))?(?=(?<=a)|(?<=de \d\d) (?:n[oa]|em|como|com|sem) |,(?!\d)|\.(?!\d)|;| (?:e|que|q|foi|da|do|ta|esta|era|tinha|teve|ficou|morreu|disse) )
    yes: ['O agressor, de 35, fugiu', 'Maicon Stelmach, 27, era pintor', o guri de 19 da barbearia]
    no: ['a carga, de 35 quilos', 'na sexta, 12 de março', 'pesou, 18,2 kg']
  # A bare number that ends one of these is a house's or a day's.
  no_age:
    pattern: (?:(?:rua|avenida|av\.?|travessa|alameda)(?:\s[a-z]+){1,4}|feira|segunda|terca|quarta|quinta|sexta|sabado|domingo), \d\d
    yes: ['na Rua Ipê, 45, no Centro', 'no sábado, 14, em Toledo']
    no: ['Maicon Stelmach, 27, era pintor']
  spelled_age:
    pattern: (?:(?<=\bde )|(?<=, )|(?<=tinha )|(?<=\. ))(?:(?:vinte|trinta|quarenta|cinquenta|sessenta|setenta|oitenta|noventa)( e [a-z]+)?|[a-z]+ze|dez[a-z]*) (?:anos|aninhos)(?! (de|atras|depois|antes))
    yes: [um pedreiro de cinquenta e um anos, tinha dezoito anos]
    no: [pena de trinta anos de prisão, há vinte anos]
  # Around an age, these make it the suspect's, which a report that gives only the victim's does not contradict.
  suspect:
    pattern: autora?|autores|suspeit[oa]s?|agressora?|acusad[oa]s?|investigad[oa]s?|atirador|assaltantes?|ladrao|pres[oa]s?|detid[oa]s?|indiciad[oa]s?|autuad[oa]s?|capturad[oa]s?|foragid[oa]s?|comparsas?|prendeu|prenderam|apreendido|marido|companheiro|convivente|namorado|ex
    yes: ['O autor, 47 anos, fugiu']
    no: ['A vítima, de 47 anos, morreu']
  suspect_next:  # right after the age
    pattern: anos\.\s(ele|ela) (e|era) (investigad|suspeit|acusad|apontad|procurad)[oa]
    yes: ['um homem de 34 anos. Ele é investigado por homicídio']
    no: ['um homem de 34 anos. Ele era pedreiro']
  man: {pattern: 'homem|rapaz|masculino', yes: ['O homem, de 42 anos'], no: ['A mulher, de 42 anos']}
  hour:
    pattern: (?<!ha )(?<!por )(?<!apos )(?<!upa )(?P<hour>[01]?\d|2[0-3])(?:[h:](?P<minute>[0-5]\d)(?:min|h|hs)?|h|hs|hrs?|(?:(?<=as \d)|(?<=as \d\d)) horas)(?:\sda (?P<half>tarde|noite))?
    yes: [por volta das 2h30, às 21:45, 'às 8 horas da noite']
    no: [ficou 5 horas amarrado, na UPA 24h]
  just_now:
    pattern: agora (?:ha )?(?:a )?pouco|agr|ha pouco|ha instantes|agorinha|neste momento|nesse momento|(?<!ate )(?<!por )agora(?= (n[oa]|em|mesmo) )|acab(a|ou) de (acontecer|rolar)
    yes: [mataram um cara agora há pouco]
    no: [até agora ninguém foi preso]
  small_hours: {from: 0, to: 6, pattern: 'madrugada|madruga', yes: [nesta madrugada], no: [de manhã]}
  morning:
    {from: 5, to: 12, pattern: '<whole>manha|[an]o amanhecer|(?<!mais )cedo|cedinho', yes: [na manhã de hoje], no: [amanhã, no fim da manhã]}
  early_morning: {from: 5, to: 9, pattern: '<early> manha', yes: [no início da manhã], no: [de manhã]}
  late_morning: {from: 10, to: 12.5, pattern: '<late> manha', yes: [no final da manhã], no: [de manhã]}
  afternoon:
    {from: 12, to: 19, pattern: '(?<!mais )<whole>tarde|[an]o entardecer|meio-dia', yes: [à tarde], no: [horas mais tarde, Avenida do Entardecer]}
  early_afternoon: {from: 11.5, to: 14.5, pattern: '<early> tarde', yes: [no começo da tarde], no: [à tarde]}
  late_afternoon: {from: 16, to: 19.5, pattern: '<late> tarde', yes: [no fim da tarde], no: [à tarde]}
  night: {from: 18, to: 26, pattern: '(?<!boa )<whole>noite|[an]o anoitecer', yes: [na noite de sábado], no: [boa noite]}
  early_night: {from: 17.5, to: 21, pattern: '<early> noite', yes: [no início da noite], no: [à noite]}
  late_night: {from: 21, to: 26, pattern: '<late> noite', yes: [no fim da noite], no: [à noite]}
  kilometre:
    pattern: (?:km|quilometro) ?(\d{1,3})
    yes: [no km 42 da BR-116]
    no: [a 42 km de Curitiba]
  money:
    pattern: r\$ ?(\d{1,3}(?:\.\d{3})*|\d+)(?:,(\d\d?))?(?:\s(mil|milhao|milhoes))?
    yes: [levou R$ 850, 'prejuízo de R$ 1,1 milhão']
    no: [levou 850 maços]
  motorcycle_model: {pattern: '<motorcycle_model>', yes: [Biz], no: [Gol]}
  vehicle_model:
    pattern: (?:uma?|[oa]s?|d[oa]|n[oa]|num|numa|de|seu|sua|vw|gm|fiat|ford|honda|yamaha|renault|toyota|chevrolet|volkswagen|jeep|hyundai|nissan|picape|caminhonete|moto|veiculo|carro)[ /](<model>)
    yes: [em um Gol prata, VW/Gol, uma Honda Biz]
    no: [marcou três gols]
  another_event:
    pattern:
      - (?:outro|segundo|terceiro|novo) (?:homicidio|assassinato|acidente|assalto|roubo|incendio|afogamento|crime|ataque)|(?:outra|segunda|terceira|nova) (?:execucao|apreensao|colisao|batida|tentativa)|(?:nao (?:ve|tem|ha)|sem|descarta) (?:ligacao|relacao)|(?:mais uma?|outr[oa]) (?:n[oa]|em)|nao e (?:[oa] mesm[oa]|aquel[ea])|caso novo|novo caso|segunda morte (?:no|em)|outro chamado
      # As a headline opens. Further in, "outro homem morreu" is the second victim of the same event.
      - \A(?:mais uma?|outr[oa]) (?:<a_victim>|<an_event>|corpo)|\A(?:segund|terceir)[oa] <a_victim> (?:morre|e <slain>)|\A[^\n]*mais uma? <an_event>
      - \A<kin> d[eoa]<few_words><slain>( tambem)? e <slain>
      - (?:apura|investiga|verifica)m? se<some_words>(?:crimes|casos|mortes|homicidios)<few_words>(?:ligacao|relacao|ligad[oa]s|relacionad[oa]s)
    yes: [É o segundo homicídio do dia, a polícia não vê ligação com a execução, Mais um banhista se afoga,
          a polícia apura se os crimes têm ligação, Irmão de pintor executado é morto]
    no: [segundo a polícia, 'Segundo motorista, o freio falhou', Um jovem morreu e outro homem ficou ferido, Morre mais uma pessoa ferida no acidente]
  earlier_event:
    pattern:
      - ja (havia|haviam|tinha|tinham) (morrido|sido (mort|assassinad|balead|registrad|apreendid)[oa]s?)|horas antes|mais cedo,
      - (pela manha|de manha|de madrugada|a tarde|mais cedo|na vespera) (ja )?(havia|haviam|tinha|tinham) [a-z]+(ado|ido)
      - (era|seria) <kin> d[eoa]( [^ .;\n]+){1,8}? (que (foi|havia sido) |tambem )?<slain>
      - (n[oa]|ness[ea]) mesm[oa] (bairro|rua|trecho|local|praia|rodovia),?<some_words>outr[oa] (<a_victim>|<an_event>)
    yes: [uma jovem já havia morrido, 'ele era primo de um rapaz assassinado pela manhã', 'no mesmo trecho, outro acidente matou um casal']
    no: [ele havia morrido, era filho de um comerciante]
  # Those whom every report of a town names, whatever the event.
  official:
    pattern: delegad[oa]|tenente|capita[o]?|sargento|major|coronel|cabo|soldado|aspirante|promotora?|juiza?|perit[oa]|inspetora?|hospital|upa|santa casa|pronto|instituto|delegacia|divisao|batalhao|companhia|policia|corpo de bombeiros|guarda|receita|patrulha|grupo|centro de|conselho|ministerio|defesa|secretaria|penitenciaria|cadeia|radio|portal|jornal|foto|informacoes d[aeo]
    yes: [o delegado Fulano, Hospital Cajuru]
    no: [o pedreiro Fulano]
  place:
    pattern: ruas?|avenidas?|av|rodovia|estrada|bairro|jardim|jd|vila|parque|conjunto|distrito|linha|colonia|praca|rio|praia|balneario|residencial|loteamento|em|n[oa]
    yes: [Rua Carlos Cavalcanti]
    no: [o pintor Carlos Cavalcanti]

  shot:
    group: weapon
    pattern: tiros?|balead[oa]s?|disparos?|alvejad[oa]s?|atirou|atiraram|atirador(?:es)?|arma de fogo|paf|pistola|revolver|espingarda|fuzil|tiroteio
    yes: [morto a tiros]
    no: [morto a facadas]
  stabbed:
    group: weapon
    pattern: facadas?|esfaque\w+|arma branca|facas?|facao|canivete|fab
    yes: [golpes de arma branca]
    no: [a fachada da loja]
  beaten:
    group: weapon
    pattern: pauladas?|pedradas?|espanca\w+|barra de ferro|marteladas?|estrangula\w+|asfixia\w*|esgana\w+
    yes: [morto a pauladas]
    no: [morto a tiros]

  cannabis: {group: goods, pattern: 'maconha|skunk|haxixe|erva|capulho', yes: [tabletes de maconha], no: [cocaína]}
  cocaine: {group: goods, pattern: 'cocaina|crack|pasta[- ]base', yes: [pedras de crack], no: [maconha]}
  synthetic: {group: goods, pattern: 'ecstasy|lsd|mdma|sinteticas?', yes: [drogas sintéticas], no: [maconha]}
  cigarettes: {group: goods, pattern: 'cigarros|macos', yes: [carga de cigarros], no: [cigarro aceso]}
  electronics: {group: goods, pattern: 'eletronicos|iphones?|smartphones?', yes: [carga de eletrônicos], no: [pneus]}
  pesticides: {group: goods, pattern: 'agrotoxicos?|defensivos', yes: [galões de agrotóxico], no: [pneus]}

  motorcycle:
    group: traffic
    pattern: motos?|motocicletas?|motociclistas?|motoqueir[oa]s?|motonetas?|motoboy|biz|titan
    yes: [um motociclista]
    no: [o motorista]
  lorry:
    group: traffic
    pattern: caminhao|caminhoes|carretas?|bitrem|caminhoneiros?|carreteiro|scania
    yes: [uma carreta]
    no: [uma caminhonete]
  bus: {group: traffic, pattern: 'onibus|coletivo|vans?|biarticulado', yes: [um micro-ônibus], no: [um carro]}
  bicycle: {group: traffic, pattern: 'ciclistas?|bicicletas?|bike', yes: [um ciclista], no: [um motociclista]}
  pedestrian: {group: traffic, pattern: 'atropel\w+|pedestres?', yes: [foi atropelado], no: [capotou]}
  overturned:
    group: traffic
    pattern: capot\w+|saida de pista|saiu da pista|ribanceira|tomb(?:ou|a|amento)
    yes: [o carro capotou]
    no: [bateu de frente]
  head_on: {group: traffic, pattern: 'frontal(?:mente)?|de frente', yes: [colisão frontal], no: [em frente à escola]}

  pharmacy: {group: venue, pattern: 'farmacia|drogaria', yes: [uma farmácia], no: [uma rua]}
  petrol_station: {group: venue, pattern: 'posto de (?:combustive\w+|gasolina)|frentistas?', yes: [um posto de combustíveis], no: [uma rua]}
  grocery: {group: venue, pattern: '(?:super|mini)?mercado|mercearia|acougue', yes: [um supermercado], no: [uma rua]}
  bakery: {group: venue, pattern: 'padaria|panificadora', yes: [uma padaria], no: [uma rua]}
  jeweller: {group: venue, pattern: 'joalheria|relojoaria|otica', yes: [uma joalheria], no: [uma rua]}
  lottery: {group: venue, pattern: 'loterica', yes: [uma lotérica], no: [uma rua]}
  bank: {group: venue, pattern: 'banco|agencia bancaria|caixas? eletronicos?|cooperativa de credito', yes: [um caixa eletrônico], no: [uma rua]}
  drinks: {group: venue, pattern: 'bar|boteco|lanchonete|tabacaria|distribuidora de bebidas|restaurante|pizzaria', yes: [em um bar], no: [uma rua]}
  school: {group: venue, pattern: 'escola|colegio|creche|cmei', yes: [uma escola], no: [uma rua]}
  church: {group: venue, pattern: 'igreja|capela', yes: [uma capela], no: [uma rua]}
  phone_shop: {group: venue, pattern: 'loja de (?:celulares|eletronicos)', yes: [uma loja de celulares], no: [uma rua]}
  factory: {group: venue, pattern: 'fabrica|industria|barracao|galpao', yes: [um barracão], no: [uma rua]}

  at_home:
    group: setting
    pattern: <at> (?:casa(?! (?:noturna|de (?:shows?|eventos|festas|narguile|saude|custodia)))|residencia|apartamento|quitinete|sobrado|quintal|quarto)
    yes: [morto dentro de casa, invadiram a residência]
    no: [morto quando voltava para casa, morto em uma casa noturna, foi preso em casa]
  at_a_bar:
    group: setting
    pattern: <at> (?:bar|boteco|lanchonete|tabacaria|distribuidora|(?:loja de )?conveniencia|restaurante|pizzaria|boate|casa (?:noturna|de shows?))
    yes: [baleado em frente a um bar, tiros numa casa noturna]
    no: [era dono de um bar]
  at_a_petrol_station:
    group: setting
    pattern: <at> (?:posto(?! (?:de saude|d[ao] |policial))|(?:loja de )?conveniencia)
    yes: [morto no pátio de um posto]
    no: [morreu no posto de saúde]
  at_a_shop:
    group: setting
    pattern: <at> (?:(?:super|mini)?mercado|mercearia|padaria|farmacia|loja|barbearia|salao de beleza|oficina|borracharia|lava[- ]?(?:car|rapido|jato))
    yes: [executado dentro da barbearia]
    no: [morto a caminho do mercado]
  at_a_stop:
    group: setting
    pattern: <at> (?:ponto de onibus|terminal|estacao[- ]tubo|rodoviaria)
    yes: [esfaqueada em um ponto de ônibus]
    no: [morto no ponto de tráfico]
  in_the_wild:
    group: setting
    pattern: <at> (?:matagal|mato(?! (?:grosso|rico))|(?:area|regiao) de mata|mata|terreno baldio|lavoura|plantacao|canavial|milharal|corrego|valeta|cava)
    yes: [corpo é achado em um matagal]
    no: [fugiu para o matagal, morto no Mato Grosso]
  in_prison:
    group: setting
    pattern: <at> (?:cela|patio da (?:cadeia|penitenciaria))
    yes: [morto dentro da cela]
    no: [está na cadeia]

  man_killed:
    group: victim
    pattern: (?<!ter )(?<!teria )(?<!tinha )(?<!havia )<struck>o|(?:homem|rapaz|moco|idoso|menino|garoto)<dies>
    yes: [Rapaz é executado, um menino de três anos morreu]
    no: [Moça é executada, confessou ter esfaqueado a mulher]
  woman_killed:  # a "vítima" or a "testemunha" takes the feminine, whoever it is
    group: victim
    pattern: (?:mulher|moca|idosa|menina|garota|senhora|dona|jovem|adolescente|gestante|mae|filha|esposa|ela|[a-z]+(?:ista|dora|eira)),?<some_words><struck>a|(?:mulher|moca|idosa|menina|garota)<dies>
    yes: [Moça é executada, 'uma mulher, de 30 anos, foi morta']
    no: [a vítima foi baleada, a equipe foi alvejada]
