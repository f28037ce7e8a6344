# What a town is to the story, told by the words that stand right before its name. The first cue that fits
# gives its `role`:
#
#   scene    the event was there                near    the event was near it, or between it and another
#   force    its police or firemen attended     home    somebody is from there
#   ward     its hospital or prison
#   care     its ambulance, morgue or cemetery  way     somebody or something came from it or went to it
words:
  of: [de, do, da]
  in: [em, no, na]
  at: [em, no, na, de, do, da]
  town: ['(?:<part_of>(?: vizinh[ao])? (?:d[eoa] )?)?']
  its_name: ['(?:[ -](?!(?:em|no|na|apos|com|por|e|foi|fez|prendeu|apreendeu|flagrou|onde|que|para|mas)\b)[\w.º°ª]+){0,5}?(?: \([\w-]+\))?,?']
  hospital: ['hospita(?:l|is)', santa casa, upa, uti, 'pronto[- ](?:socorro|atendimento)', hu, huop, hur,
    hurcg, hc, regional, evangelico, 'unidade de (?:saude|pronto atendimento)', casa hospitalar,
    'centro de (?:tratamento de )?queimados']
  morgue: [iml, 'instituto medico[- ]legal', policia cientifica, criminalistica, pericia, peritos?,
    necroterio, funeraria, cemiterio, capela mortuaria, rabecao]
  ambulance: [samu, siate, ambulancias?, helicoptero, aeronave, aeromedico, suporte avancado, socorristas,
    bpmoa, mergulhadores, gost, reforco, apoio]
  prison: [cadeia, penitenciaria, presidio, carceragem, casa de custodia, cense, deppen, depen]
  police: [policia, pm, pmpr, pc, pcpr, pf, prf, pre, bprv, bpfron, bpm, cipm, cia, companhia, batalhao,
    pelotao, destacamento, delegacia, 'delegad[oa]', dp, sdp, subdivisao, policiais, militares,
    investigadores, agentes, guarda, gm, gcm, rotam, rocam, choque, denarc, gaeco, bombeiros?, gb,
    grupamento, quartel, 'guarnic(?:ao|oes)', equipes?, receita, alfandega, defesa civil, conselho tutelar,
    promotoria, ministerio publico, comarca, central de flagrantes, forum, vara, juri, justica]
  person: [homem, mulher, jovem, jovens, rapaz, moca, 'menin[oa]', crianca, adolescente, 'idos[oa]', casal,
    dupla, trio, familia, vitimas?, motorista, motociclista, 'caminhoneir[oa]', ciclista, condutora?,
    'passageir[oa]s?', turistas?, 'empresari[oa]', comerciante, professora?, estudante, 'medic[oa]',
    'enfermeir[oa]', 'advogad[oa]', agricultora?, produtora?, colono, 'pescador(?:es)?', 'aposentad[oa]',
    'trabalhador(?:es|a)?', 'suspeit[oa]s?', 'foragid[oa]', ambos, anos, vereadora?, 'prefeit[oa]',
    servidora?, pastor, padre, atleta, cantora?, 'amig[oa]s?', parentes, familiares, quadrilha, grupo,
    gente, pessoal, cara, senhora?, romeiros, pacientes?, van, onibus, micro-onibus, ouvintes?, leitora?,
    nosso, nossa, bandidos?, criminosos?, ladrao, ladroes, assaltantes?, traficantes?, golpistas?, faccao,
    bando, caminhao, carreta, carro]
  journey: ['sai(?!da)\w*', partir?\w*, vinham?, veio, vieram, 'vind[oa]s?', voltav\w+, voltando, retorn\w+,
    iam?, iriam?, indo, segui\w+, viaj\w+, traz\w+, trouxe\w*, procedentes?, provenientes?, 'oriund[oa]s?',
    origem, 'carregad[oa]s?', carregou, embarc\w+, 'despachad[oa]s?', 'enviad[oa]s?', 'comprad[oa]s?',
    'adquirid[oa]s?', comprou, entreg\w+, 'distribuid[oa]s?', 'vendid[oa]s?', 'revendid[oa]s?', vender,
    revender, pegou a \w+, pego a \w+, buscar, buscado, deixar\w*]
  part_of: [cidade, municipio, interior, centro, zona rural, area rural, regiao, estado, litoral, grande,
    'vizinh[ao]']
  called: [desloc\w+, dirigi\w+, 'acionad[oa]s?', 'chamad[oa]s?', 'despachad[oa]s?', comparec\w+,
    'acompanh\w+(?: \w+){1,6}', 'perseg\w+(?: \w+){0,4}']
  shakes: [assust, choc, revolt, mobiliz, preocup, acord, abal, aterroriz, intrig]
  towards: [sentido, rumo, direcao, destino, caminho, acesso, saida(?! de), trajeto, rota, viagem,
    passagem, liga, ligacao]
  lives: ['morador(?:a|es|as)?', residentes?, 'natura(?:l|is)', 'nascid[oa]s?', nasceu, 'domiciliad[oa]s?',
    'radicad[oa]s?', 'mora(?:va|m|vam|ndo)?', 'resid(?:e|ia|em|iam)', vivem?, viviam?, estudava,
    'lotad[oa]', 'conhecid[oa]', 'querid[oa]', 'criad[oa]']
  landmark: [posto, base, unidade operacional, uop, pedagio, balanca, trevo, trecho, altura, serra,
    contorno, terminal, porto, aduana, orla, praias?, baia, perimetro urbano, territorio]
  whose_post: [prf, pre, policia, 'rodoviari[ao]', federal, estadual, fiscalizacao, pedagio, serra,
    conteineres]
  close: [perto, 'proxim[oa]s?', proximidades, imediacoes, arredores, chegando, chegada, entrada, saida,
    lados, bandas, regiao, km, quilometros]
  of_a_town: [bairro, centro, interior, comercio, periferia, zona \w+, area \w+, distrito, ruas?, avenida,
    solo, territorio, municipio, cidade, noite, madrugada, transito, rodoviaria, shopping, litoral, praia,
    orla]
cues:
  labelled:
    pattern: (?:local|cidade|municipio|onde|endereco|local d[oa] \w+) ?:(?:[^\n:]{0,70}[,–/-])?
    role: scene
    yes: ["Município:", "Local: Rua Goiás, 120, Centro,"]
    no: [no local]
  clock:
    pattern: '(?:horario|hora)(?: oficial)? de|\(\d{1,2}(?:h|:)(?:\d\d)?(?:min)?,? (?:de|em)'
    role: way
    yes: ["às 12h30 (horário de", "às 7h15 (8h15 de"]
    no: [por volta das 8h15 em]
  attended:
    pattern: '<called>(?:-se)? (?:ate|ao|a|para)(?: [oa])? ?<town>'
    role: scene
    yes: [a equipe deslocou até o, bombeiros foram acionados para]
    no: [foi levado para]
  shaken:
    pattern:
      - <shakes>\w+ (?:[oa]s? )?(?:moradores|populacao|comunidade|motoristas|comerciantes|familias) (?:de|em)
      - moradores em
    role: scene
    yes: [tiroteio assusta moradores de]
    no: [acidente mata moradores de]
  border:
    pattern:
      - '(?:divisa|limite|fronteira)s? (?:com|d[eoa]|entre)(?: [oa])? ?<town>|(?<!municipio )(?<!cidade )vizinh[ao] (?:a|de)'
      - lado d[eoa]
    role: way
    yes: [na divisa com, no limite com o município de]
    no: [divisão de]
  heading:
    pattern:
      - '<towards>(?: final)?(?: (?:a|ao|d[eoa]|para|pra|era|seria|entre))?(?: a)? ?<town>'
      - '(?:para|pra|pro|p/|ate|desde)(?: [oa])? ?<town>'
      - (?:placas?|emplacad[oa]|licenciad[oa]|ddd|conta|empresa|transportadora|excursao) <at> ?<town>
    role: way
    yes: [fugiu sentido, com destino a, levado para, placas de]
    no: [o crime foi em]
  travelled:
    pattern:
      - <journey> <at> ?<town>
      - '(?:sai(?!da)\w*|vinham?|veio|vieram|vind[oa]s?|voltav\w+|retorn\w+|traz\w+|transportav\w+|levav\w+)(?: [\w-]+){1,4} de'
      - '(?:entreg\w+|carregad[oa]s?|peg(?:ou|ado|o)|receb(?:eu|ido)|compr(?:ou|ado))(?: (?:[ao]s?|uma?) \w+){1} <in> ?<town>'
      - (?:chegariam?|iria|iriam|ia|iam|levaria|viajava|transferid[oa]s?|levad[oa]s?|encaminhad[oa]s?|removid[oa]s?) a
    role: way
    yes: [o ônibus saiu de, seria entregue em, pegou a droga em]
    no: [foi abordado em]
  lives:
    pattern:
      - <lives> <at> ?<town>(?:(?:bairro|jardim|vila|distrito) [\w ]{2,30}, em)?
      - (?:era|eram|e|sao|seria|seriam) <of> ?<town>
    role: home
    yes: [morador de, que mora em, a vítima era de, "reside no bairro Neves, em"]
    no: [morreu em]
  is_from:
    pattern: '(?<!ponto de )(?<!parada de )<person>,? de|\d\d(?: anos)?, de'
    role: home
    yes: [motorista de, "Ana, 57, de"]
    no: [mercado de]
  after_death:
    pattern:
      - (?:<morgue>|<ambulance>|audiencia de custodia|patio|canil)<its_name> de
      - (?:<morgue>|audiencia de custodia)<its_name> em
      - (?:sepultad|enterrad|velad|cremad|internad|hospitalizad)[oa]s? em
    role: care
    yes: [IML de, Samu de, sepultado em]
    no: [rodoviária de]
  with_article:
    pattern: (?:interior|zona rural|area rural|centro|municipio) d[oa]
    role: scene
    yes: [no interior do]
    no: [no interior de]
  unit:
    pattern: prf|pre|pm|pf|gm|bprv|bpfron|rotam|bombeiros
    role: force
    yes: [PRF]
    no: [prefeitura]
  beside_ward:
    pattern: (?:perto|pertinho|proxim[oa]|frente|atras|lado|estacionamento|porta) (?:d[oa]|a|ao) (?:<hospital>|<prison>|cemiterio)<its_name> (?:de|em)
    role: scene
    yes: ["perto do hospital, em", em frente à UPA de]
    no: ["no hospital, em"]
  ward:
    pattern: '(?:<hospital>|<prison>)<its_name> (?:de|em)(?: (?:cidade|municipio) de)?'
    role: ward
    yes: [Cadeia Pública de, "Hospital Cajuru, em", Hospital Universitário de, UTI em]
    no: [hospital após ser baleado em]
  checkpoint:
    pattern: '<landmark>(?: (?:d[aeo] )?<whose_post>)* (?:de|em)'
    role: scene
    yes: [posto da PRF de, na altura de, no trecho de serra de]
    no: [delegacia da PRF de]
  on_road:
    pattern: (?:(?:km|quilometro) \d[\d,+]*|(?:br|pr|prc)[- ]?\d{3})(?:,? em|,| [–-])
    role: scene
    yes: ["no km 78, em", "na BR-376, em", "km 41,"]
    no: [a 30 km em]
  police:
    pattern:
      - <police><its_name> de
      - (?:delegacia|sdp|batalhao|bpm|pf|receita federal|policia federal|central de flagrantes)<its_name> em
    role: force
    yes: [Polícia Militar de, 13ª SDP de, "sede do batalhão, em"]
    no: [a polícia apreendeu em]
  between:
    pattern: 'entre(?: (?:as cidades|os municipios) de)?'
    role: near
    yes: [entre os municípios de]
    no: [dentre]
  near:
    pattern: '<close> (?:de|a|ao|em)(?: (?:cidade|municipio) de)?'
    role: near
    yes: [perto de, na região de, a 10 km de]
    no: [Região Metropolitana de]
  demonym_of_place:
    pattern: <of_a_town>
    role: demonym
    yes: [no bairro, na zona norte]
    no: [o jovem]
