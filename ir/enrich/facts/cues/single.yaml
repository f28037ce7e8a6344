# Signs that an article tells one incident (`weight` above zero) or something else (below).
# A sign that `may_be_the_setting` counts little once the lead tells of a person's fate and some sign
# `is_particular`: people are shot at matches, too.
words:
  crimes:
    - homicidios|assassinatos|feminicidios|mortes|roubos|furtos|assaltos|acidentes|sinistros|crimes|casos|ocorrencias|golpes(?! de (faca|facao|machado|arma))
    - estupros|incendios|afogamentos|apreensoes|prisoes|atropelamentos|queimadas|denuncias|registros|salvamentos|infracoes|tiroteios
cues:
  an_age:
    pattern: (de|com) (aproximadamente |cerca de |apenas )?\d\d?( e \d\d?)? anos(?! de (prisao|reclusao|carreira|servico|historia))|\d\d anos(?=[,)])
    weight: 1.2
    is_particular: true
    yes: [um homem de 34 anos]
    no: [pena de 12 anos de prisão]
  an_hour:
    pattern:
      - (na|nesta|nessa|desta|da|essa|esta|pela) (madrugada|madruga|manha|tarde|noite)|por volta d[aeo]s?|as \d\d?(h|:)[0-9]*|\d\d?h\d\d|agora (ha )?pouco|agr|ontem|hj|hoje (cedo|a|de|pel[ao]s?|ao)|agora cedo|acab(aram|ou) de|anteontem
    weight: 1.2
    yes: [na noite de sábado, por volta das 19h]
    no: [no ano passado]
  responders:
    pattern:
      - samu|siate|socorristas|iml|instituto medico[- ]legal|pericia|criminalistica|policia cientifica|boletim de ocorrencia|(foi|foram) (acionad|chamad)[oa]s?|deslocou|patrulhamento|guarnicao
      - bombeiros|policia (militar|civil|rodoviaria)|pm|prf|pcpr|guarda municipal|delegacia|policiais|bpm|bpfron|rotam|rone
    weight: 1
    is_particular: true
    yes: [O Samu foi acionado]
    no: [O prefeito foi ao evento]
  a_day:
    pattern: (n?est[ae]|n?ess[ae]|d?est[ae]|n[oa]|de|desde|ultim[oa]) <weekday>|hoje|(dia|em) \d\d?(/\d\d)?|\d\d/\d\d
    weight: 0.6
    yes: [nesta terça-feira]
    no: [todas as terças]
  a_person_in_it:
    pattern: (uma?|dois|duas|tres) (home(m|ns)|mulher(es)?|jove(m|ns)|rapaz|adolescentes?|idos[oa]|motorista|motociclista|masculinos?|feminina|casal|crianca|suspeitos?)|a vitima|o (suspeito|autor|condutor|motorista)
    weight: 1
    yes: [um homem, a vítima]
    no: [as mulheres]
  its_course:
    pattern:
      - fugi(u|ram)|evadi(u|ram)|em flagrante|voz de prisao|testemunhas|no local|abord(ou|aram|ad[oa]|agem)|ninguem (foi|ficou|se)|nao (foi|foram) (localizad|identificad|divulgad)[oa]s?
      - o (crime|caso|acidente|fato) (aconteceu|ocorreu|foi registrado|e investigado|sera investigado)|cameras? de (seguranca|monitoramento)
    weight: 1
    yes: [O autor fugiu, O caso aconteceu no Centro]
    no: [O evento acontece no Centro]

  statistics:
    pattern:
      - estatisticas?|levantamento(?<!primeiro levantamento)|balanco(?! passa)|ranking|produtividade|resultados do (mes|ano|semestre)|indices?|taxas? de (homicidio|criminalidade|mort|letalidade|roubo|furto|feminicidio)[a-z]*|anuario|atlas da|mesmo periodo|em (comparacao|relacao) (a|ao|com)|(segundo|mostram|apontam) (os )?dados|dados (d[ao]|divulgados|mostram|apontam)
      - (numero|total|media|aumento|queda|reducao|alta|onda|serie|recorde) (de|d[oa]s|n[oa]s?) (<crimes>|mortos no transito)|<crimes><some_words>(cresce[a-z]*|aument[a-z]+|caem|cairam|cai|dobr[a-z]+|diminu[a-z]+|recu(a|am)|sobem|disparam)
      - (registr(a|ou|am|aram)|soma|contabiliz[a-z]+|teve|tem|atend(e|eu|eram))( mais de| quase)? <several>( mil)? <crimes>|primeiro (semestre|trimestre|bimestre|quadrimestre)|a cada [a-z0-9]+ (horas|minutos|dias)
    weight: -3
    yes: [mostra levantamento, Roubos caem no Paraná, registra 12 homicídios]
    no: [registra homicídio]
  percentage:
    pattern: \d+ ?%(?! d[oe] (seu )?corpo)
    weight: -1.5
    yes: [queda de 12% no ano]
    no: [queimou 40% do corpo]
  many_events:
    pattern: (?<!\bdelegacia de )(?<!\bdivisao de )(?<!\bdepartamento de )<crimes>
    weight: -0.7
    yes: [os roubos na região]
    no: [o roubo]
  round_up:
    pattern:
      - (fim|final) de semana (violento|(tem|teve) <several>|registra|termina|deixa|e marcado)|feriad(o|ao)( [a-z]+){0,3} (tem|teve|registra|termina|deixa)|(em menos de|nas ultimas|em) (24|48|72) horas|noite violenta
      - (resumo|giro|plantao|boletim|relatorio) (d[aeo]s? )?(ocorrencias|policial|semana|fim de semana)|(ocorrencias|casos|acidentes|crimes|acoes|pontos|situacoes) (distint|diferent|separad)[a-z]+|retrospectiva|(confira|veja) as (principais )?ocorrencias
      - <several> (acidentes|homicidios|assassinatos|assaltos|roubos|furtos|incendios|ocorrencias|afogamentos)
    weight: -3.5
    yes: [Fim de semana tem três homicídios, em ocorrências distintas]
    no: [morreu no fim de semana]
  campaign:
    pattern:
      - campanhas?|conscientiz[a-z]+|palestras?|seminario|caminhada|mobilizacao|mutirao|(?<!mais )(?<!inspira )(?<!sob )(?<!aos )cuidados(?! medicos)|orientacoes|recomendacoes|blitz educativa|proerd|cartilha|(maio|agosto) (amarelo|lilas)|prevencao|prevenir|dicas|audiencia publica|forum de
      - (alerta|alertam|orienta|orientam|ensina|ensinam) (para|sobre|a|contra|populacao|moradores)|(saiba|veja|entenda|aprenda) como|como (se proteger|evitar|identificar|denunciar|agir)|(combate|enfrentamento) (a|ao|aos|as|da|do) (violencia|feminicidio|crime|abuso)
    weight: -3
    yes: [Procon alerta para golpes, campanha contra afogamentos]
    no: [O alerta foi dado por vizinhos]
  drill:
    pattern: simulad(o|os)|simulacao|(?<!\btinha )(?<!\btinham )(?<!\bsem )treinamentos?|capacitac[a-z]+|exercicio (de|simulado|militar|anual)|curso de|encena|ficticia?o?s?|figurantes|encenacao|demonstracao|papel de vitima
    weight: -5
    yes: [Simulado de acidente mobiliza bombeiros]
    no: [simulou estar armado]
  institution:
    pattern:
      - (recebe|recebem|ganha|ganham|entrega|incorpor[a-z]+|adquir[a-z]+)<few_words>(viaturas?|fuzis|equipamentos|coletes|drones|armamentos?|ambulancias?|motos aquaticas|reforco|sede)|investimentos? (de|e de|em)|inaugur[a-z]+|licitacao
      - concurso|solenidade|cerimonia|(toma|tomou) posse|assume o comando|se aposenta|aniversario d[oa] (batalhao|corporacao)|medalhas?|viaturas? novas?|novas? viaturas?|leilao de (veiculos|bens)|leilo(a|ar)|(vao|vai|irao) a leilao|inscricoes|vagas
      - lanc(a|am|ou|amento)( d[aeo])?( [a-z]+)? (operacao|programa|plano|pacto|aplicativo|projeto)|reforc(a|am|ara|o)( d?[aeo])? (policiamento|seguranca|fiscalizacao|efetivo|patrulhamento|combate|frota)|(sera|serao) (usad|utilizad|empregad)[oa]s?
    weight: -3
    yes: [Batalhão recebe 12 viaturas]
    no: [recebeu voz de prisão]
  policy:
    pattern:
      - projeto de lei|(nova|novo) (lei|regra|decreto)|sancion[a-z]+|aprov(a|am|ou|ado|ada)|plenario|senado|congresso|stf|stj|tse|supremo|cpi|cpmi|ministr[oa]s?|ministerio d[aeo]|deputad[oa]s|senador(a|es)?|medida provisoria|pec
      - governo|governador|presidente|eleic(ao|oes)|eleitora(l|is)|politicas? publicas?|especialistas?|pesquisa(dor|dores|dora)?|estudo|orcamento|lava jato|delacao|propinas?|partido|pt|pmdb|psdb
    weight: -1.7
    may_be_the_setting: true
    yes: [Senado aprova projeto de lei]
    no: [O delegado ouviu testemunhas]
  trial:
    pattern:
      - juri(?! da comarca)|julgamento|julgad[oa]s?|jurados|conden(a|am|ou|acao)|(e|sao|foi|foram) condenad[oa]s?|absolv[a-z]+|sentenca|anos( e [a-z0-9]+ meses)? de (prisao|reclusao)|regime fechado
      - indeniz[a-z]+|banco dos reus|semiaberto|progressao de|extradi[a-z]+
    weight: -2.8
    yes: [Júri condena homem a 24 anos de prisão]
    no: [passará por audiência de custódia]
  court:
    pattern: habeas corpus|desembargador[a-z]*|tribunal(?! do juri)|recorrer|liminar|reus?|audiencia de instrucao|propinas?|superfatur[a-z]+|delac(ao|oes)|improbidade|(em|de) 20\d\d
    weight: -1
    yes: [O tribunal negou o pedido]
    no: [O delegado pediu a prisão]
  long_ago:
    pattern: (<small_number>|trinta) anos (depois|apos)|(ha|faz|completa|completam)( quase| mais de)? (<small_number>|trinta) anos?|(em|de) 19\d\d|relembr(a|e|am)|na epoca
    weight: -1.7
    yes: [Vinte anos depois, completa um ano]
    no: [há dois dias]
  destruction_of_seizures:
    pattern: inciner[a-z]+|(queima|queimou|destroi|destruiu|destruicao de|tritura)<few_words>(\d*kg|quilos|toneladas?|drogas|armas|cigarros|macos)|(drogas?|entorpecentes|armas|cigarros|mercadorias)<few_words>(destruid|queimad|triturad|fundid|doad)[oa]s?|fornalha|(ao|no|em) (forno|caldeira)|ao longo d[oe]( [a-z]+)? (ano|semestre)|(doa|doou|doacao de)<few_words>apreendid[oa]s|(apreendid|retid)[oa]s?<some_words>(vira|viram|doad[oa]s?)
    weight: -7
    yes: [Polícia queima 900 kg de maconha, incineração]
    no: [Fogo destrói casa]
  commentary:
    pattern:
      - ^(como|por que|o que(?! se sabe)|quem e|entenda|saiba|analise|opiniao|editorial|artigo|cronica|coluna|perguntas|videos|imagens do dia|resumo|resumao)(?= |:)
      - ^(e )?<weekday>(-feira)?, (dia )?\d+ de|principais noticias|repercussao|entrevista (a|ao|com|exclusiva)|viraliz[a-z]+|diverte|famos[oa]s|internautas
    weight: -1.8
    yes: [Como os celulares roubados são vendidos, "Quinta-feira, 8 de fevereiro"]
    no: [Homem é preso como suspeito]
  announcement:
    pattern: (sera|serao|ficara|vai ser) (bloquead|interditad|fechad|realizad|promovid|instalad)[oa]s?|fechara|para evitar|obras de|previsao do tempo|a partir de (amanha|segunda)|programacao|homenage[a-z]+|festa (junina|julina)|arraia|formatura|exposicao|museu|entrada (e )?(gratuita|franca)|ingressos?|ponto facultativo|bloco d[aeo]|precos?|inflacao|safra|desfile|festival|show
    weight: -1.6
    may_be_the_setting: true
    yes: [A pista será bloqueada para obras de duplicação]
    no: [A pista foi bloqueada]
  protest:
    pattern: protest(o|os|a|am|aram)|manifesta(cao(?! favoravel)|coes|ntes)|ato (contra|pro|em)|passeata|greve|(param|bloqueiam|fecham|interditam)<few_words>(contra|por|para pedir)|(cobra|cobram|pedem|reclamam|reivindicam) (de |por )?(mais )?(seguranca|providencias|lombadas?|passarela|sinalizacao|duplicacao|policiamento)
    weight: -1.3
    may_be_the_setting: true
    yes: [Moradores protestam e pedem lombada]
    no: [O autor foi pego no ato]
  sport:
    pattern:
      - gols?(?<!um gol)(?<!o gol)(?<!vw.gol)(?= d[aeo] | aos| no (primeiro|segundo))|gols|goleiro|zagueiros?|atacantes?|centroavante|artilheiro|campeonato|rodada|placar|amistoso|(primeiro|segundo) tempo|contra-ataque|penalti|golead?a|goleia
      - \d+ (a|x) \d(?! (anos|metros|dias|meses|horas|mil|km))|brasileirao|libertadores|copa d[oa]|semifinal|ufc|nocaute|formula 1|gp d[aeo]|grid|onde assistir|escalac(ao|oes)|treinador|arbitro|classico|prorrogacao(?! d[aeo])|em quadra|pivo|torneio
    weight: -3
    may_be_the_setting: true
    yes: [venceu por 2 a 0 no segundo tempo]
    no: [fugiu em um Gol prata]
  fiction:
    pattern:
      - novelas?|filmes?|capitulos?|episodios? d[ae] serie|personage(m|ns)|trama|elenco|estreia|netflix|documentario|livros?|romance|podcast|espetaculo|bbb|reality|cinemas?|temporada d[ae] serie|protagonista|spoilers?|games?|album|horoscopo|paixao de cristo|teatro|palco|casamento caipira|fantasiad[oa]s|plateia
    weight: -3.5
    yes: ["Na novela, vilão é morto a tiros"]
    no: [a câmera filmou o crime]
  natural_death:
    pattern: morre aos \d+|complicacoes|mal subito|morte natural|infarto|cancer|causas naturais|pneumonia|dengue|covid|febre amarela|falencia (multipla|de)|avc|nota de falecimento|obituario|doenca
    weight: -2.5
    yes: [Morre aos 84 anos, vítima de infarto]
    no: [morre atropelado]
  war:
    pattern: guerra(?! (do trafico|de faccoes|entre))|bombardei[a-z]+|misse(is|l)|missil|ataques? aereos?|tropas|cessar-fogo|hamas|estado islamico|taliba|onu|otan|regime d[eo]|rebeldes|ofensiva (russa|militar|israelense)|russos?|ucrani[a-z]+|kiev|gaza|israel[a-z]*|siria
    weight: -3
    yes: [Bombardeio mata 12]
    no: [guerra do tráfico]
