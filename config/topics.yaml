# What makes an article public-security news, and of which kinds. See docs/enrichment.md.
#
# `atalaia check` validates an edit. New articles get it at once; `atalaia reindex` retags stored ones.
#
# In a term, case, accents, hyphens and plurals do not matter.
#   arma de fogo         these words, in this order
#   assalt*              any word that starts so
#   morto|morta a tiros  either word at that place
#   carro ... capotou    up to five other words between them, in one sentence
#   $veiculo             any word of that list
#   NUM                  any number
#
# strong: alone in a headline, it settles the matter.  medium: it needs company.  weak: it only tips the balance.
# ignore: a phrase whose words are not to count. Inside a topic, it holds for that topic alone.
format: 1

lists:
  pessoa:
    - homem|mulher|jovem|rapaz|moça|adolescente|criança|menino|menina|garoto|garota|bebê|idoso|idosa|casal
    - pessoa|vítima|morador|moradora|pai|mãe|filho|filha|irmão|irmã|estudante|turista|trabalhador|funcionário
    - empresário|empresária|comerciante|agricultor|pescador|motorista|vizinho|vizinha|amigo|colega
  parceira: [esposa|companheira|namorada|noiva|convivente|amásia|mulher]
  parceiro: [marido|companheiro|namorado|noivo|esposo|convivente|amásio|ex]
  policia: [polícia|policial|PM|PMPR|PCPR|PF|PRF|BPRv|BPFron|Rotam|Rone|Rocam|Bope|Gaeco|Denarc|GCM]
  veiculo:
    - carro|moto|motocicleta|motoneta|caminhão|carreta|bitrem|ônibus|van|caminhonete|camionete|picape
    - veículo|automóvel|bicicleta|trator|ambulância|viatura|trem
  condutor: [motorista|motociclista|condutor|condutora|caminhoneiro|ciclista|motoboy|pedestre|carona|garupa]
  imovel:
    - casa|residência|imóvel|prédio|apartamento|barracão|galpão|loja|fábrica|empresa|depósito|comércio
    - mercado|supermercado|escola|igreja|farmácia|oficina|restaurante|chácara|estabelecimento|aviário|silo
  categoria: [professor|servidor|caminhoneiro|agricultor|produtor|indígena|motoboy|entregador|aluno|família]
  morto: [morto|morta|morre|morrem|morreu|morreram|mata|matam|matou|mataram|matar|executad*]
  preso: [preso|presa|detido|detida|prende|prendem|prendeu|prenderam|capturad*]
  apreende: [apreen*]
  agride: [agride|agridem|agredi*|espanc*|ameaç*|esfaque*|enforc*|estrangul*]
  ataca: [mata|matar|matou|atira|atirar|atirou|persegue|perseguir|perseguia]
  importado: [mercadoria|vinho|pneu|medicamento|celular|iPhone|smartphone|eletrônicos|perfume|azeite|camarão]
  temporal: [chuva|temporal|tempestade|vendaval|granizo|ventania|ciclone|cheia|nevasca|furacão|tufão]

topics:
  homicidio:
    label: Homicídio
    strong:
      - homicídio|homicida|assassinat*|assassinad*|assassinar|assassinou|assassinaram
      - feminicídio|latrocínio|chacina|infanticídio|linchamento|linchad*|esquartej*|degolad*|decapitad*
      - $morto ... a|com|por tiro|facada|paulada|pedrada|machadada|marretada|pancada|martelada|disparo
      - $morto ... NUM|dois|três|quatro|cinco|seis|vários|diversos tiros|facadas|disparos
      - $morto ... golpe de faca|facão|machado|martelo|enxada|foice|canivete
      - morre|morreu|morto|morta ... baleado|baleada|esfaquead*|espancad*|estrangulad*|asfixiad*
      - tenta|tentam|tentou|tentar|tentaram|tentado|mandar|mandou|manda matar
      - suspeito|suspeita|acusado|acusada|confessa|confessou|condenado|condenada ... matar|matado|matou
      - $preso ... matar
      - $pessoa mata|matou ... $pessoa|$parceira|$parceiro
      - morte violenta
      - corpo|morto|morta ... marca|sinal|perfuração de tiro|violência|facada|tortura|bala|execução
      - ocultação de cadáver
      - espancad*|agredid* até a morte
      - ataque|atentado a tiros
      - $pessoa leva|levou|levam ... tiro|facada
      - tira|tirou|tirar a vida de|do|da $pessoa|$parceira|$parceiro
      - autor|suspeito|acusado|mandante de|da|pela morte de
    medium:
      - baleado|baleada|esfaquead*|esfaqueia|esfaqueou|alvejad*|assassino|assassina|atirador|pistoleiro
      - é|foi|são|foram morto|morta
      - $pessoa é|foi executad*
      - tribunal do júri
      - júri popular
      - acerto de contas
      - cova rasa
      - bala perdida
      - DHPP|cadáver|ossada|facada|mandante|envenenad*
      - atingido|atingida|ferido|ferida ... tiro|disparo
      - abre|abrem|abriu|abriram fogo
      - leva|levou|levaram ... tiro|facada
      - tiro|facada na|no|nas cabeça|peito|costas|rosto|tórax|abdômen|pescoço
    weak: [matou|matar|mataram, tiro|disparo, estrangul*|asfixi*, execução|emboscada]
    ignore: [homicídio culposo]

  drogas:
    label: Drogas
    strong:
      - tráfico de droga|entorpecente
      - tráfico internacional|interestadual de droga|entorpecente
      - maconha|cocaína|haxixe|skunk|skank|ecstasy|LSD|MDMA|metanfetamina|entorpecente|narcotráfico
      - pedra|porção|grama|kg|quilo de crack
      - $apreende ... droga
      - droga ... $apreende
      - $preso ... tráfico|droga|traficar|traficando
      - kg|quilo|tonelada|porção|tablete|venda|carga de droga
      - boca de fumo
      - pasta base
      - lança perfume
      - biqueira
      - pés|estufa|plantação de cannabis
      - incinera* ... droga
    medium:
      - droga|tráfico|traficante|narcotraficante|traficância|crack|narcóticos|Denarc|cracolândia|antidroga
      - balança de precisão
      - cão|cães de faro
    weak: [bucha|pino|tablete|invólucro|eppendorf, farejador, heroína|fentanil|anfetamina]
    ignore:
      - tráfico de arma|pessoa|animal|órgão|mulher|criança|seres
      - tráfico internacional de arma|pessoa|animal
      - tráfico humano|sexual

  roubo_furto:
    label: Roubo e furto
    strong:
      - roubo|roubad*|roubar|roubou|roubaram|roubam|rouba|roubando
      - furto|furtad*|furtar|furtou|furtaram|furtam|furta|furtando
      - assalt*|ladrão|ladra|latrocínio|receptação|receptador|arromba*|larápio|abigeato
      - bandido|criminoso|dupla|trio|quadrilha ... leva|levam|levou|levaram|rende|rendem|renderam
      - novo cangaço
      - $veiculo|celular|carga é|foi levad* ... da|do|por frente|garagem|estacionamento|pátio|bandido|criminoso
      - leva|levam|levou|levaram ... dinheiro do caixa
      - sequestro relâmpago
      - explo* ... caixa eletrônico
      - ataque|atacam ... carro forte
      - carga|caminhão|vagão|loja|mercado ... saquead*
    medium:
      - arrastão|saquead*|saqueiam|subtraí*|subtração|desmanche
      - $veiculo ... recuperad*
      - recupera|recuperam|recuperou ... $veiculo|celular|carga
      - $imovel é|foi invadid*
      - rendido|rendida
      - foge|fogem|fugiu|fugiram com|levando ... dinheiro|joia|celular|aparelho|bolsa|carteira|malote
      - celular|bolsa|carteira|corrente é|foi tomad*|levad*|arrancad*
      - sai|saiu|sair|saindo ... sem pagar
      - bandido|criminoso invade|invadem|invadiu|invadiram ... $imovel
    weak: [levaram, pertences, refém]

  armas:
    label: Armas
    strong:
      - porte|posse|comércio|venda ilegal|irregular de arma|munição
      - tráfico|contrabando|traficante de arma|munição
      - tráfico internacional de arma
      - $apreende ... arma|armamento|revólver|pistola|espingarda|fuzil|munição|rifle|carabina|arsenal|explosivo
      - arma|armamento|revólver|pistola|espingarda|fuzil|munição|rifle|carabina|arsenal ... $apreende
      - $preso|flagrad* ... com|portando ... arma|revólver|pistola|espingarda|fuzil|munição|rifle
      - $preso|flagrad* armado|armada
      - estatuto do desarmamento
      - fábrica|oficina|fabricação|desvio ... clandestin*|ilegal de arma|fuzil|munição
    medium:
      - revólver|pistola|espingarda|fuzil|munição|rifle|carabina|garrucha|submetralhadora|metralhadora|escopeta
      - porte|posse de arma
      - numeração raspada|suprimida
      - disparo de arma de fogo em via pública
    weak: [arma de fogo, arma|armamento, calibre|cartucho|simulacro, explosivo|granada|dinamite]
    ignore: [arma branca, arma do crime]

  violencia_mulher:
    label: Violência contra a mulher
    strong:
      - feminicídio|feminicida
      - violência doméstica
      - violência de gênero
      - violência|crime|agressão contra mulher
      - violência|crime|agressão contra a|as mulher|esposa|companheira|namorada|ex
      - Maria da Penha
      - medida protetiva
      - $agride|$ataca ... esposa|companheira|namorada|noiva|convivente|amásia
      - $agride|$ataca a|da|na ex
      - $agride|$ataca ex mulher
      - homem|$parceiro $agride|$ataca ex
      - bate|bateu|bater|soco|tapa|chute na|em esposa|companheira|namorada|mulher|ex
      - $agride|mata|matar|matou $parceira
      - $agride|mata|matar|matou a|sua|própria $parceira
      - agredida|espancada|ameaçada|esfaqueada|morta|assassinada|baleada|perseguida|apanha ... pelo|por|do $parceiro
      - $parceiro $agride|mata|matou
      - agressão|ameaça do|pelo $parceiro
      - morta|assassinada|agredida ... $parceiro é ... suspeito|preso
      - botão do pânico
      - mantida|trancada|torturada|queimada|estrangulada ... pelo $parceiro
    medium:
      - delegacia da|de mulher
      - delegacia ... defesa|atendimento da|a mulher
      - mulher é|foi|era agredida|espancada|ameaçada|estuprada|esfaqueada|assassinada|morta
      - não aceit* ... término|fim|separação
      - cárcere privado
      - em cárcere
      - violência psicológica
      - Deam|stalking|misoginia
    weak: [ex $parceiro|$parceira, ciúme]
    ignore:
      - ex presidente|ministro|prefeito|vereador|diretor|jogador|funcionário|sócio|patrão|sogro|cunhado

  crime_sexual:
    label: Crime sexual
    strong:
      - estupr*|pedofil*|pedófilo
      - abuso|violência|crime|exploração|importunação|assédio|violação|agressão|tráfico sexual
      - abusa*|abusou|assedia*|importuna* sexualmente
      - pornografia infantil|infantojuvenil
      - ato obsceno|libidinoso
      - abuso infantil
      - abuso contra|de criança|menina|menino|adolescente|menor
      - abusar|abusou|abusava de|da|do ... criança|menina|menino|filha|enteada|neta|sobrinha|adolescente|aluna|paciente
      - $preso|condenad*|denunciad*|acusad*|indiciad* ... assediar|importunar|molestar|abusar
    medium:
      - abusador|abusada|molest*|assediad*|assediar|importunação|masturb*|Nucria|aliciamento|tarado
      - partes íntimas
      - dignidade sexual
      - foto|imagem|vídeo íntimo|íntima
    weak: [abuso|assédio, genital, prostituição]

  crime_organizado:
    label: Crime organizado
    strong:
      - facção|faccionad*|miliciano|narcomilic*|PCC|TCP
      - crime organizado
      - Comando Vermelho
      - Primeiro Comando da Capital
      - Terceiro Comando
      - tribunal do crime
      - chefe|líder|gerente do tráfico
      - $preso|operação|bloqueia|líder|chefe|integrante ... organização criminosa
    medium:
      - organização criminosa
      - milícia|máfia|quadrilha|gangue|bicheiro|Ficco|Draco|CV
      - grupo criminoso
      - jogo do bicho
    weak: [associação criminosa, lavagem de dinheiro, cartel|Gaeco]

  sistema_prisional:
    label: Sistema prisional
    strong:
      - sistema prisional|penitenciário|carcerário
      - detento|detenta|reeducando|apenado
      - rebelião|motim|fuga|túnel|superlotação ... presídio|penitenciária|cadeia|presos|carceragem
      - foge|fogem|fugiu|fugiram|escapa|escapam ... presídio|penitenciária|cadeia|prisão|carceragem
      - população carcerária
      - polícia|policial penal ... $apreende|intercepta|flagra|frustra|impede
      - preso|detento ... morto|morre ... cela|presídio|penitenciária|cadeia
      - celular|drone|arremess* ... presídio|penitenciária
      - entrar|entrada|visita|visitante|revista ... presídio|penitenciária|cadeia
      - presídio|penitenciária|cadeia|carceragem ... vagas|superlotad*|superlotação|interditad*
    medium:
      - presídio|penitenciári*|presidiário|prisional|carcerári*|Deppen|Depen|saidinha|Papuda|Papudinha
      - polícia|policial penal
      - saída temporária
      - colônia penal
      - cadeia pública
      - casa de custódia
      - execução penal
      - prisão domiciliar
      - rebelião|motim|ressocialização|cela
    weak: [tornozeleira, semiaberto, carceragem|indulto]
    ignore:
      # Nearly every report of an arrest ends so.
      - encaminhad*|levad*|conduzid*|recolhid*|transferid*|entregue ... presídio|penitenciária|cadeia|Deppen|Depen|prisional|custódia

  acao_policial:
    label: Ação policial
    strong:
      - $policia ... operação|megaoperação
      - operação|megaoperação ... $policia
      - operação|megaoperação ... mira|prende|cumpre|combate|desarticula|apreende|investiga|apura|presos
      - deflagr* ... operação|megaoperação
      - operação|megaoperação ... deflagrad*
      - alvo de|da operação|megaoperação
      - operação ... aborda|reforça|fiscaliza|resulta|termina|flagra
      - $policia ... cumpre|cumprem ... mandados
      - $policia ... reforça|intensifica|reforçou ... policiamento|segurança|fiscalização|patrulhamento|efetivo
      - confronto|tiroteio ... $policia|Choque
      - morre|morrem|morto|morta|baleado ... em confronto
      - troca|trocar|trocou|trocam ... tiros com ... $policia|equipe|agente
      - violência|letalidade|abordagem|perseguição|intervenção|truculência|brutalidade policial
      - morto|morta|baleado|baleada|agredido|agredida ... por|pela $policia
      - foge|fogem|fugir|fugirem|fuga da|de $policia|abordagem|blitz
      - policial|PM ... afastad*
      - $policia agride|agridem|mata|matam|atira|atiram
    medium:
      - megaoperação|corregedoria|policiamento|blitz|desarticul*
      - $policia ... desmantela|estoura|fecha|descobre
      - cumpr* ... mandados de busca
      - $policia faz|fazem|fez buscas em
      - acompanhamento tático
      - troca de tiros
      - câmera corporal
      - abuso de autoridade
      - bala de borracha
      - gás lacrimogêneo
      - spray de pimenta
      - intervenção federal
    weak: [operação, mandado de busca, viatura|efetivo, perseguição]

  transito:
    label: Trânsito
    strong:
      - acidente|sinistro de trânsito|carro|moto|ônibus
      - atropel*|capot*|engavetamento|abalroa*|descarril*
      - colisão|batida frontal|traseira|lateral|transversal
      - acidente|colisão|batida ... $veiculo|$condutor|BR|rodovia|cruzamento|avenida|estrada|trevo|contorno
      - acidente|colisão|batida ... PR|PRC|SP|MG|SC|RS NUM
      - $veiculo|$condutor ... acidente|colisão|batida|colide|colidem|colidiu|colidiram|tomba|tombou|tombamento
      - $veiculo|$condutor bate|batem|bateu|bateram|derrapa|despenca
      - bater|bate|bateu ... em|contra|na|no poste|árvore|muro|traseira|mureta|barranco|$veiculo
      - $veiculo ... cai|caiu ... ribanceira|rio|córrego|ponte|barranco|viaduto
      - queda|cair|cai|caiu de|da moto|motocicleta|bicicleta
      - saída|sai|saiu|sair de|da pista
      - embriaguez ao volante
      - $condutor ... embriagad*|bêbado|bêbada|alcoolizad*
      - dirig* ... embriagad*|bêbado|bêbada|alcoolizad*
      - morte|mortos no trânsito
      - envolve|envolvem|envolveu|envolveram ... em|num|numa ... acidente|batida|colisão
      - $condutor|$veiculo ... atingid* por $veiculo
      - bate|batem|bateu|bateram de frente
      - acidente ... deixa|mata ... ferido|ferida|morto|morte|vítima
      - morre|morrem|ferido|ferida ... em|após ... acidente|colisão|batida
      - $veiculo ... invade|invadiu|derruba|derrubou ... poste|muro|calçada|pista
      - $veiculo se choca|chocam|chocou|chocaram
      - $veiculo ... atinge|atingiu|arrasta|arrastou|prensa|esmaga ... $veiculo|$condutor
      - $veiculo ... desgovernad*
      - $veiculo sem freio
      - racha ... morto|morta|morte|ferido|ferida|acidente|$veiculo
      - morte|mortos|acidente nas|em rodovias|estradas
    medium:
      - acidente|colisão|colidiu|colidiram|bafômetro|etilômetro|contramão|aquaplan*
      - perde|perdeu|perder|perdido o controle
      - preso|presa às|nas ferragens
      - direção perigosa
      - lei seca
      - $condutor ... morre|morreu|ferido|ferida
      - avanç*|invad*|fur* a preferencial
      - passagem de nível
      - rodas para cima
    weak: [motociclista|condutor|condutora, rodovia, ultrapassagem, batida|ferragens, CNH]
    ignore:
      - acidente aéreo|doméstico|radioativo|nuclear
      - acidente de|com trabalho|avião|helicóptero|barco|lancha
      - choque|descarga elétric*

  incendio_desastre:
    label: Incêndio e desastre
    strong:
      - incêndio|incendi*
      - pega|pegam|pegou|pegar|pegando|pegaram|ateia|ateou|atear|ateado fogo
      - fogo|chamas ... destrói|destruiu|destroem|consome|consomem|consumiu|atinge|atingiu
      - destruíd*|consumid*|tomad* pelo|pelas|por fogo|chamas
      - desaba|desabam|desabou|desabamento|desmorona*|desmoronou|deslizamento|soterra*
      - enchente|inundação|alagamento|enxurrada|terremoto|tsunami|microexplosão|destelha*
      - tornado ... atinge|atingiu|destrói|deixa|devasta|ventos|estragos|categoria
      - desabrigad*|desalojad*
      - $temporal ... estrago|destruição|alaga*|derruba*|derrubou|mortos|morte|feridos|danos|transtorno
      - cratera ... abre|engole|cede
      - afogamento|afogad*|afoga|afogar|afogou|naufrág*|naufragou
      - explosão|explode|explodiu ... ferido|ferida|morto|morte|mata|gás|botijão|$imovel
      - queda|acidente de|do|com avião|helicóptero|aeronave
      - avião|helicóptero|aeronave ... cai|caiu
      - acidente aéreo
      - rompimento de|da barragem
      - vazamento de gás|amônia
      - desastre natural|ambiental|climático
      - tornado arrasa|derruba|mata|destruiu|devastou|atinge
      - $temporal ... danifica|danificou|arrasa|devasta|castiga|destrói|destruiu|ilhad*
      - $temporal ... debaixo|embaixo d água
      - rio|córrego|represa ... transborda|transbordou|transbordam
      - barco|lancha|embarcação|canoa|bote|caiaque vira|virou|afunda|afundou
      - control*|combat*|conter|contiveram|apag* as|o chamas|fogo
      - cair|cai|caiu|queda de|do andaime|telhado
    medium:
      - Defesa Civil
      - em|as|das chamas
      - situação de emergência
      - calamidade pública
      - acidente de trabalho
      - choque|descarga elétric*
      - atingid* por raio
      - raio atinge|atingir|atingiu|mata
      - queda de árvore|barreira
      - explosão|escombros|rescaldo|queimadura|carbonizad*|eletrocutad*|vendaval|alagad*|inundad*|transbord*|queimada
      - curto circuito
      - $imovel queima|queimar|queimou
      - ilhad*
      - água invade|invadiu
      - distribu*|entreg* ... lonas
    weak: [bombeiro, fogo|fumaça, temporal|granizo|ciclone|tempestade, estrago|desastre]
    ignore: [arma de fogo]

  golpe_fraude:
    label: Golpe e fraude
    strong:
      - estelionat*
      - cai|caem|caiu|cair|caíram em|no|num ... golpe
      - aplic* ... golpe
      - vítima|suspeito|suspeita|acusado|acusada de|do|dos golpe
      - denuncia|denunciam|sofre|sofreu|leva|levou golpe|calote
      - novo|suposto golpe
      - golpe do|da pix|falso|falsa|bilhete|WhatsApp|boleto|amor|motoboy|maquininha|nudes|cartão|OLX|intermediário
      - golpe virtual|financeiro|digital|milionário|online
      - perde|perdeu|prejuízo|alerta ... golpe
      - golpe de R NUM
      - pirâmide financeira
      - falso|falsa advogado|médico|central|funcionário|policial|leilão|boleto|gerente|dentista
      - nota|cédula|moeda|documento|dinheiro|CNH|atestado|diploma falso|falsa
      - esquema ... fraude|fraudulent*
      - fraude bancária|eletrônica|financeira|fiscal|previdenciária
      - $preso|operação|investiga|suspeito|suspeita ... fraude|golpe|falsifica*
      - proteger|proteja|evitar|cuidado|prevenir ... golpista|golpe
      - golpista clona|clonam|usa|usam|pede|pedem|engana|enganam|cria|criam|leva|levam|finge|fingem
      - site|perfil|anúncio|link|boleto|aplicativo|comprovante falso
      - criminoso|bandido|suspeito|estelionatário ... fingi*|finge|fingem
      - fraud* ... INSS|benefício|aposentadoria|seguro|vestibular
    medium:
      - golpista|fraude|fraudad*|fraudar|fraudulent*|fraudador|falsific*|clonad*|clonagem|extorsão|extorqui*
      - sonega*|phishing|hacker|agiota*|adulterad*|adulteração
      - falsidade ideológica
      - crime cibernético|virtual|digital
      - se passa*|passou por
      - lesado|lesada|ludibri*
      - perceb*|descobr*|desconfi* ... golpe
      - some|sumiu|somem com ... dinheiro
      - transfer*|deposit* ... criminoso|golpista
    weak: [golpe, falso|falsa, pix]
    ignore:
      - fraude ... licitação|licitatóri*|processual
      - golpe de faca|facão|machado|martelo|enxada|foice|canivete

  corrupcao:
    label: Corrupção
    strong:
      - propina|peculato|rachadinha|concussão|suborno|subornar|superfatura*
      - corrupção ativa|passiva
      - esquema|crime|denúncia|escândalo|caso de corrupção
      - $preso|condenad*|denunciad*|investigad*|réu|acusad*|indiciad* ... corrupção
      - desvi* ... verba|recurso|dinheiro|emenda|milhão
      - fraud* ... licitação|licitatóri*
      - improbidade
      - sobrepreço
      - tráfico de influência
      - funcionário|servidor|obra fantasma
      - direcion* ... licitação
      - licitação ... direcionad*|fraudad*
      - responde|respondem|responderá|responderão por corrupção
      - prefeito|vereador|deputado|secretário|servidor ... réu|denunciad*|condenad*|afastad* ... desvio|desviar
      - parte do|dos salário de|dos assessor|servidor|funcionário
    medium:
      - corrupção|corrupto|prevaricação|doleiro|delator|delação|mensalão|nepotismo
      - Lava Jato
      - lavagem de dinheiro
      - caixa dois|2
      - vantagem indevida
      - enriquecimento ilícito
      - compra de votos
      - rombo|prejuízo|dano ... cofres|erário
    weak: [licitação, desvio, CGU|leniência, empreiteira]
    ignore: [corrupção de menor]

  contrabando:
    label: Contrabando
    strong:
      - contraband*|descaminho|muamba|muambeiro|cigarreiro
      - $apreende ... cigarro|vape|agrotóxico|anabolizante|eletrônicos
      - cigarro|vape|agrotóxico|mercadoria|eletrônicos ... $apreende
      - carga|carregad*|abarrotad*|lotad*|caixa|maço|pacote de|com cigarros
      - mercadoria|produto|cigarro|vinho|pneu|medicamento|celular|eletrônicos ... estrangeir*|paraguai* ... ilegal|irregular|nota|documentação
      - Receita ... $apreende|retém
      - cigarro ... Paraguai|paraguaio
      - importação ilegal|irregular|clandestina
      - $importado ... argentino|paraguaio|paraguaia|estrangeiro|estrangeira ... $apreende|retid*
      - $apreende|retém|flagra ... $importado ... argentino|paraguaio|paraguaia|Paraguai|Argentina
      - trazid*|entra|entrou|entraram|importad* ilegalmente|irregularmente|clandestinamente do|da Paraguai|Argentina
      - $importado ... ilegalmente|clandestinamente
      - $apreende|flagra ... caneta emagrecedora
    medium:
      - sem ... desembaraço
      - sem nota|documentação fiscal
      - origem|procedência estrangeira|paraguaia
      - porto clandestino
      - Ponte da Amizade
      - aduan*|alfândega
      - $importado ... sem nota
      - vinha|vinham|veio|vieram|trazid* do|de Paraguai|Ciudad
      - entregue|levad*|encaminhad* à|para ... Receita
    weak: [Receita Federal, Paraguai, BPFron, mercadoria]

  desaparecimento:
    label: Desaparecimento
    strong:
      - desaparecido|desaparecida
      - $pessoa|anos ... desaparece|desaparecem|desapareceu|desapareceram|some|sumiu
      - desaparecimento|sumiço de|do|da ... $pessoa
      - família|familiares|mãe procura|procuram|busca|buscam por|pelo|pela|$pessoa|notícias
      - visto|vista pela última vez
      - $pessoa ... está|estava|segue|continua sumido|sumida
      - $pessoa sumido|sumida
      - pede|pedem ajuda para encontrar|localizar $pessoa
      - não foi mais visto|vista
    medium:
      - desaparecimento|desapareceu|Sicride|sumiço
      - buscas por|pelo|pela|pelos $pessoa|corpo
      - não deu|dá ... notícias
      - saiu de casa ... não
    weak: [paradeiro, mergulhador]

  protesto:
    label: Protesto
    strong:
      - manifestante
      - protest*|manifestação ... bloque*|interdit*|fecha|fecham|rua|rodovia|BR|avenida|frente|praça|centro
      - faz|fazem|fizeram|realizam|realizaram|organizam ... protesto|manifestação|passeata
      - moradores|indígenas|caminhoneiros|agricultores|MST|professores|estudantes ... bloqueiam|interditam|fecham|ocupam|invadem
      - reintegração de posse
      - passeata|piquete
      - manifestação|protesto ... pede|pedem|reúne|reúnem|cobra|cobram|exige|exigem
      - $categoria param|paralisam|bloqueiam|trancam ... rodovia|BR|estrada|avenida
      - ato|marcha reúne|reuniu ... milhares|centenas|contra
    medium:
      - protesto|protestam|protestaram|barricada|carreata
      - ato público|contra
      - queim*|fogo ... pneus
      - palavras de ordem
      - marcha|marcham|marchou|marcharam contra
      - com faixa|cartaz|apito e faixa|cartaz|apito
      - grupo|$categoria ... com faixas|cartazes
      - $categoria|moradores|pais fecham|bloqueiam|interditam ... rua|avenida
    weak: [manifestação, greve|paralisação, cartaz, MST]

  # A topic of your own needs a slug, a label and terms. With `security: false` it is tagged on any
  # article and does not make the article security news.
  #
  # crime_ambiental:
  #   label: Crime ambiental
  #   strong: [crime ambiental, desmatamento ilegal, pesca predatória]
  #   medium: [Polícia Ambiental]

# Signs of security news that point to no one topic.
security:
  strong:
    - é|foi|são|foram|acaba|acabou|termina preso|presa|detido|detida
    - $preso ... flagrante|suspeito|suspeita|acusado|foragido|foragida
    - $policia ... prende|prendeu|prendem|apreende|apreendeu|captura|investiga|indicia|indiciou
    - mandado de prisão
    - boletim de ocorrência
    - foragido|foragida|tiroteio|sequestrad*|sequestrador|vandalismo|vândalo|espancad*|espancamento
    - $pessoa é|foi|são|foram agredid*|atacad*|baleado|baleada|esfaquead*|ameaçad*
    - $pessoa agride|agrediu|espanca|esfaqueia
    - trabalho|situação|condição análog*
    - homem|mulher|suspeito ... ataca|atacou|invade|invadiu|ameaça
    - briga|confusão ... termina|acaba|deixa
    - morre|morto|morta ... choque|descarga|prensad*|esmagad*|eletrocutad*
    - ataque|atentado terrorista
    - $pessoa|trabalhadores ... é|foi|são|foram resgatad*
    - encontrad*|achad* morto|morta
    - corpo ... encontrado|localizado|achado|boiando
    - segurança pública
    - lesão corporal
    - maus tratos
    - injúria racial
    - crime ambiental
    - perturbação do|de sossego
    - vias de fato
    - trabalho escravo
    - tráfico de pessoa|animal
    - ameaça|suspeita de bomba
  medium:
    - polícia|policial|PM|PMPR|PCPR|PF|PRF|BPRv|BPFron|Rotam|Rone|Bope|Gaeco|GCM|BPM|SDP|Sesp
    - Polícia Militar|Civil|Federal|Rodoviária|Científica|Ambiental
    - Guarda Municipal|Civil
    - força de segurança
    - delegacia|delegado|delegada|flagrante|guarnição|patrulhamento|viatura|criminalística|criminalidade
    - preso|presa|detido|detida|prisão|prendeu|indiciad*|algemad*|apreendid*|apreende|apreendeu|apreensão
    - crime|criminoso|criminosa|bandido|suspeito|comparsa|meliante|agressor
    - agressão|agredi*|agride|sequestro|tortura|torturad*|depreda*|desacato
    - Siate|Samu|IML|socorrista
    - Corpo de Bombeiros
    - Instituto Médico Legal
    - ferido|ferida
    - condenad* a ... anos
    - não resistiu aos ferimentos
    - morre|morrem|morreu após|ao cair|ser|queda|sofrer
    - atacad* por cão|cachorro|pitbull|abelha|tubarão|onça
    - refém|encapuzado|hematoma
  weak:
    - vítima|suspeita|testemunha|ocorrência|inquérito|perícia|investigação|investiga|investigad*
    - violência|briga|ameaça|ameaçou|faca|fugiu|fugiram|fuga|ferimento|socorrid*|resgat*|óbito
    - réu|ré|acusado|acusada|condenad*|denunciad*|denúncia|criminal|penal|ilegal|clandestin*
    - Ministério Público
    - habeas corpus
    - câmera de segurança|monitoramento

# Signs that words of crime and violence are used of something else. They count against the rest.
not_security:
  strong:
    # Fiction and shows
    - filme|novela|minissérie|documentário|Netflix|sinopse|spoiler|trailer|BBB|reality|videogame|thriller
    - série ... temporada|episódio|estreia|streaming|elenco
    - nova|na|da série ... ambientada|protagonizada|estrelada
    # Sport
    - onde assistir
    - Brasileirão|Libertadores|escalação|goleada|goleia|artilheiro|UFC|NBA|Champions
    - assum*|mant* a liderança|ponta
    - vence|venceu|perde|perdeu|empata|empatou ... por|em NUM a|x NUM
    # War
    - míssil|mísseis|bombardeio|Hamas|Hezbollah|Otan|Kremlin
    - cessar fogo
    - ataque|drone|bomba ... Ucrânia|Gaza|Rússia|Israel|Líbano|Kiev
    - mortos|mata|matam ... Ucrânia|Gaza|Líbano|Kiev
    - ataque aéreo|russo|israelense|ucraniano
    # Natural death
    - causas naturais
    - morte natural
    - morre|morreu ... aos NUM anos
    - vítima|decorrência|complicações de ... câncer|infarto|pneumonia|AVC|covid|dengue|doença
    - nota de falecimento|pesar
    - obituário|horóscopo|Lotofácil
    - Mega Sena
    - concurso público
    - PlayStation|Xbox|Nintendo|GTA
    - peça|espetáculo|musical ... encena|teatro|palco|cartaz
    - sobe|subiu|cai|caiu|lidera ... na tabela
    - cannabis|maconha medicinal
  medium:
    - personagem|elenco|trama|cinema|episódio|protagonista|roteiro|bilheteria|streaming|ficção|Oscar|vilão|vilã
    - romance|espetáculo|álbum|cineasta|estreia|enredo|game
    - campeonato|rodada|gols|atacante|zagueiro|goleiro|placar|torneio|olímpic*|semifinal|empate|nocaute|pênalti
    - primeiro|segundo tempo
    - árbitro|arbitragem
    - guerra|tropas|Ucrânia|ucranian*|Gaza|Israel|israelense|Síria|Pentágono|sanções|diplomátic*|nuclear
    - infarto|câncer|AVC
    - mal súbito
    - previsão do tempo
    - retrospectiva
    - inscrições|edital|simulado|Ibovespa
    - comédia|canabidiol
  weak:
    - ator|atriz|cantor|cantora|livro|série|temporada|festival|show
    - jogador|time|clube|partida|futebol|treinador|atleta
    - Trump|Putin|Rússia|Irã|Maduro|ONU
    - eleição|eleitoral|candidato|candidatura|partido|senador|Congresso|Senado|votação|plenário
    - doença|vacina|sintoma|tratamento|cientista|pesquisador
    - investidor|inflação|juros|PIB|economia

ignore:
  - rouba|roubam|roubou|roubar|roubaram|roubando a|o cena|bola|coração|atenção|holofotes|show
  - roubada|roubo de bola
  - toma|tomou|tomar de assalto
  - primeiro|segundo|terceiro|último assalto
  - golpe de Estado|sorte|vista|mestre|misericórdia
  - golpe militar
  - trama|ato|atos golpista
  - tiro de meta|largada|guerra
  - tiro livre|esportivo
  - tiro com arco
  - tiro no pé
  - matar|mata|matou a saudade|fome|sede|curiosidade|charada
  - mata mata
  - resgat* ... cão|cachorro|gato|filhote|cavalo|cobra|animal
  - atropela|atropelou o|a rival|adversário|lanterna
  - acidente vascular
  - rota de colisão
  - arma secreta|nuclear|química
  - quadrilha junina
  - dança|festival|concurso de|da quadrilha
  - cadeia produtiva|alimentar|global
  - cadeia de produção|suprimento|valor
  - prisão de ventre
  - ficou|fica|ficam|ficaram preso|presa no|em trânsito|elevador|congestionamento
  - sequestro de carbono
  - protesto de título|dívida
  - com|gera|causa|causou apreensão entre|no mercado
  - explosão de sabor|cor|alegria|casos|preços|vendas
  - bolsa|dólar|ação|preço|Ibovespa|bitcoin|lucro|venda|cotação ... desaba|desabam|desabou
  - suspeita|suspeito de dengue|covid|sarampo|gripe|meningite|doença
  - caso suspeito
  - facção de costura|roupa
  - rouba|roubam|roubou|roubar|roubando o|a sono|tempo|voto|protagonismo
  - ladrão de bola|cena
  - assaltad*|roubad* pelo|pela árbitro|arbitragem|VAR
  - assalt* o|ao|no|a|à bolso|geladeira
  - terremoto|tsunami|incêndio político|eleitoral|financeiro
  - enxurrada de gol|crítica|comentário|mensagem|ação|pedido|reclamação|dinheiro|meme|elogio
  - afogad*|afoga|soterrad* em|por dívida|trabalho|problema
  - incendeia|incendiou|incendiar a|o|as torcida|público|plateia|base|debate|redes|jogo
  - morto|morta de cansaço|rir|medo|saudade|vergonha
