# What speaks for each kind, by `weight`: 3 names it, 2 suggests it, 1 only goes with it.
# A cue of `any` kind tells only that something happened, which is `outro` if nothing tells more.
# An `attack` is a homicide, a feminicide or an attempt, by who died and whether a `partner` did it.
words:
  blow:
    - tiros?|balacos?|facadas?|pauladas?|pedradas?|machadadas?|marretadas?|marteladas?|disparos?|tesouradas?|golpes? de (faca|facao|machado|foice|enxada|martelo|canivete|arma branca)
  police:
    - policia|policia(l|is)|pms?|rone|rotam|bope|choque|rocam|rota|prf|bpfron|guardas?|gm|equipes?|agentes|militares|soldados|guarnicao|batalhao|tropa|viatura|cope|tigre|forca tatica
  rivals:
    - faccoes|gangues|grupos|rivais|desafetos|vizinhos|irmaos|primos|cunhados|familias|torcedores|torcidas|clientes|frequentadores
  crossfire:
    - tiroteio|troc[a-z]+ (de )?(tiros?|chumbo)
  narcotic:
    - maconha|cocaina|crack|haxixe|skunk|skank|ecstasy|lsd|mdma|pasta[- ]base|entorpecentes?|drogas?|lanca[- ]perfume
  firearm:
    - armas?|armamentos?|arsenal|revolver(es)?|pistolas?|espingardas?|fuzi(l|s)|rifles?|carabinas?|garruchas?|(sub)?metralhadoras?|munic(ao|oes)|glock|escopetas?
  goods:
    - cigarros?|vinhos?|eletronicos|celulares|iphones?|smartphones|mercadorias?|agrotoxicos?|pneus|perfumes|medicamentos|anabolizantes
    - bebidas|azeites?|vapes?|emagrecedor(es|as)|remedios|tirzepatida|mounjaro|produtos|defensivos|macos|muambas?
  beats:
    - agride|agridem|agredi[a-z]+|agress(ao|oes)|espanc[a-z]+|ameac[a-z]+|bate(u|r)? n[ao]|socos?|tapas?|surra|enforc[a-z]+|chut(a|ou|es)|(desc|sent|met)[a-z]+ (o braco|a mao|o cacete|a porrada)|bat(e|eu|ia|endo) (nela|em)|apanh(a|ou|ava|ando)|esgan[a-z]+|empurr(ou|a)
  relative:
    - <a_partner>|ex|mae|pai|filh(o|a)|irma|avo|entead(o|a)|padrasto|sogra|net(o|a)
  loot:
    - <a_vehicle>|<a_model>|celular(es)?|dinheiro|joias|fios|fiacao|cabos|ferramentas|tv|televisao|notebooks?|bolsa|carteira|malote|cofre|caixa|gado|cabecas de gado
    - baterias?|botij(ao|oes)|pertences|objetos|equipamentos|eletrodomesticos|defensivos|estepe|transformador(es)?|bois|novilhas|vacas|ovelhas
  water:
    - rio|represa|lago|lagoa|mar|praia|acude|cachoeira|piscina|cava|tanque|corrego|prainha|riacho|alagado|barragem|agua|aguas|canal|balneario
cues:
  homicide:
    pattern: homicidio(?! culposo)|assassin[a-z]+|chacina|linchad[oa]|linchamento|esquartejad[oa]|degolad[oa]|decapitad[oa]|morte violenta
    kind: attack
    weight: 3
    yes: [Homem é assassinado]
    no: [homicídio culposo]
  feminicide:
    pattern: feminicidios?
    kind: attack
    weight: 3
    yes: [feminicídio em Toledo]
    no: [uma feminina]
  killed_with:
    pattern: (<died>|<kills>|executad[oa]s?|obito)<some_words>(<blow>|balead[oa]s?|esfaquead[oa]s?|espancad[oa]s?|estrangulad[oa]|asfixia(d[oa])?)
    kind: attack
    weight: 3
    yes: [Homem é morto a tiros, morre após ser esfaqueado]
    no: [morre após batida]
  shot_or_stabbed:
    pattern:
      - balead[oa]s?|bale(ia|iam|ou|aram|ar)|alvej[a-z]+|esfaque[a-z]+|apunhal[a-z]+|golpead[oa]s?|estrangul[a-z]+|esganadura|crivad[oa]
      - (leva|levam|levou|levaram|levar|tomou|atingid[oa]s?|ferid[oa]s?|alvo|atacad[oa]s?|ataque|atentado|marcas?|ferimentos?|perfurac[a-z]+)<few_words>(<blow>|arma (de fogo|branca)|faca|projetil|paf|fab)
    kind: attack
    weight: 3
    yes: [Mecânico é baleado, levou quatro tiros, ferimento por arma branca]
    no: [levou quatro gols]
  attack_in_slang:
    pattern:
      - (apag(aram|ou|ar)|derrubaram|passaram|finalizaram|tombaram|eliminaram|fuzilaram|metralharam|liquidaram) (mais )?(um|o|dois|uma|a) (mlk|moleque|cara|rapaz|homem|pia|guri|jovem|senhor|sujeito|mulher|moca|no |na )[a-z]*|cpf cancelado|queima de arquivo
      - (sent|met|larg|mand|pass|desc|tac|cusp)[a-z]+ (o dedo|o aco|chumbo|bala|a bala|a faca)|(passou|passaram) fogo|(furaram|furou) (um|o|a|uma|ele|ela)(?! (barreira|bloqueio|sinal|preferencial|pneu|blitz|cerco|fila|pedagio|semaforo))|(um|mais um|outro|art\.?) 121|121(?= (agora|agr|em|n[oa]) )|descarreg[a-z]+ (a|o|uma?) (arma|pistola|revolver|pente)|pux[a-z]+ o gatilho
      - (atir|dispar)(ou|aram|a|am) (nel[ea]s?|n[oa] (cabeca|peito|rosto|costas|perna|vitima|mulher|homem|ex|vizinho))|(desferi[a-z]+|deu|deram|recebeu|acertou)<few_words><blow>|(acab|tir)[a-z]+ (com )?a vida(?= d)
    kind: attack
    weight: 3
    yes: [apagaram um mlk, sentaram o dedo, furaram um rapaz, desferiu três facadas]
    no: [apagaram um incêndio]
  tries_to_kill:
    pattern: abr(e|em|iu|iram) fogo|(atropel[a-z]+|jog[a-z]+ o carro)<few_words>(de proposito|propositalmente|intencionalmente)|tent[a-z]+ (de )?(matar|mata-l[oa]|assassinar)|atentado(?! (ao|violento))|(ate[a-z]+|coloc[a-z]+) fogo n[ao] (corpo|<a_partner>|mulher|ex)
    kind: attack
    weight: 3
    yes: [Vizinho tenta matar idoso]
    no: [atentado ao pudor]
  killed_by_someone:
    pattern:
      - (e|sao|foi|foram|sido) (mort|executad)[oa]s?|mataram|(suspeit[oa]s?|acusad[oa]s?|pres[oa]s?|procurad[oa]|confess[a-z]+|apos|por)( de| ter| que)? (matar|matado|matou)
      - (homem|mulher|marido|filho|pai|mae|jovem|irmao|vizinho|ex|namorado|adolescente|rapaz|idoso|companheiro|a|o) (mata|matou)|execucao(?! d[aeo])|(homem|jovem|suspeito|autor|rapaz|garupa) que matou
      - (suspeit[oa]s?|acusad[oa]s?|autor|pres[oa]s?|prende|mandante|envolvid[oa]s?)<few_words>(pela|da|na|por) morte|tir(ou|ar|ado) a vida
    kind: attack
    weight: 2
    yes: [Jovem é morto no Centro, mataram um cara, preso pela morte de um jovem]
    no: [Acidente mata jovem]
  violent_death:
    pattern:
      - (sinais|marcas) de (violencia|tortura|execucao|espancamento|agressao)|cova rasa|(maos|pes) amarrad[oa]s|acerto de contas|ocultacao de cadaver|dhpp
      - (espancad[oa]|agredid[oa]) ate a morte|<died><some_words>(surra|espancamento|agress(ao|oes)|agredid[oa])|(briga|discussao|desentendimento)<some_words>(em|com a|com uma?) (morte|mort[oa])|envenenad[oa]s?
    kind: attack
    weight: 2
    yes: [corpo com sinais de violência, Briga termina em morte]
    no: [sinais de embriaguez]
  shots:
    pattern: <blow>|atir(a|am|ou|aram|ando|ador|adores)|tiroteio|capsulas?|estojos|bala perdida
    kind: attack
    weight: 1
    yes: [ouviram tiros]
    no: [tirou a roupa]
  by_partner:
    pattern:
      - (pelo|vitima do) (seu )?(proprio )?(ex[- ]?)?(<a_partner>|ex)|(<kills>|esfaque[a-z]+|estrangul[a-z]+|assassin[a-z]+|morte d[ae])( a| sua)?( propria)? (ex[- ]?)?(esposa|companheira|namorada|noiva|convivente|ex|ex-mulher)
      - (ex[- ]?)?(marido|companheiro|namorado|convivente|esposo)<some_words>(<kills>|confess[a-z]+|suspeito|preso|fugiu|atacou|autor|esfaqueou|atirou|procurado|entrou|invadiu|detido|simul[a-z]+|admitiu|se entregou)|suspeito<few_words>(ex[- ]?)?(marido|companheiro|namorado)
      - (com o|o) (ex[- ]?)?(marido|companheiro|namorado|convivente)[^.]{0,30}\. ele|o ex(?!-)|medidas? protetivas?|(fim|termino) do (relacionamento|casamento|namoro)|separacao|(se )?separar|nao aceit[a-z]+ o (fim|termino)|inconformado com (o fim|a separacao|o termino)
    kind: partner
    weight: 3
    yes: [morta pelo ex, mata a esposa, tinha medida protetiva]
    no: [morta pelo vizinho]

  partner_about:  # enough only where a woman died
    pattern: (?<!\bcom )o (ex[- ]?)?(marido|companheiro|namorado|convivente|esposo|amasio|noivo)(?!,? (del[ea] )?(tambem|encontrou|achou|chamou|acionou|presenciou|ficou|foi (ferido|baleado|morto)|lament|contou|morreu))|homem (de|com) quem
    kind: partner
    weight: 0.5
    yes: [O companheiro sumiu com o carro dela]
    no: [O marido encontrou o corpo]
  partner_accused:
    pattern: (marido|companheiro|namorado|convivente|esposo|amasio|ex),?( [^ .]+){0,9}? (<was> (preso|detido)|voz de prisao)
    kind: violencia_domestica
    weight: 0.9
    yes: [marido é preso]
    no: [marido e mulher presos]

  shootout_with_police:
    pattern:
      - (confrontos?|troca de tiros|troc(a|am|ou|aram|ar) tiros|tiroteio)( [a-z]+)? (com|entre [a-z]+ e)( [a-z]+){0,2}? <police>|confronto (policial|armado)|intervencao (policial|de agente)
      - (balead|mort|alvejad|atingid)[oa]s?( a tiros)? (pel[oa]s?|por)( um)? <police>|(<died>|balead[oa]s?) (em|durante|apos|na|no)( uma?)? (confronto|(acao|abordagem|operacao) (policial|da pm|da policia))
      - <police>( [a-z]+)? (revid[a-z]+|mata|matam|matou|baleia|troc(a|ou|aram) tiros)|injusta agressao|resistencia armada|sob (tiros|disparos|fogo) d[aeo]s? <police>|(operacao|acao|incursao|abordagem) (policial|d[ao] (pm|policia|bope|rone|rotam))( [^ .;\n]+){0,10}? (tem|deixa|deixou|termin[a-z]+ (com|em))<few_words>(mortos?|mortes?)|(receb|peit|enfrent|encar)[a-z]+ (a|o|os) <police>|neutralizad[oa]s?
    kind: confronto_policial
    weight: 3.5
    yes: [morre em confronto com a Rone, baleados por policiais, a equipe revidou]
    no: [confronto entre torcidas]
  shootout:
    pattern: confronto(?! (entre|direto|balistico|genetico|valido|pel[oa]|sera|acontece))|revid(e|ou|aram)|(atir[a-z]+|dispar[a-z]+|apont[a-z]+)<few_words>(contra|direcao)( [a-z]+)? <police>|recebid[oa]s? (a|com) (tiros|bala|disparos)|levou a pior|reagi(u|ram) (a|ao) (cerco|abordagem|prisao)|suspeitos? (morre|morrem|e morto|sao mortos)
    kind: confronto_policial
    weight: 2
    yes: [houve confronto, atirou contra a equipe]
    no: [confronto entre facções]
  exchange_of_fire:
    pattern: troc[a-z]+ (de )?(tiros?|chumbo)
    kind: confronto_policial
    weight: 2
    yes: [houve troca de tiros]
    no: [troca de insultos]
  shootout_without_police:  # the sides are named, or the police came afterwards
    pattern:
      - (<crossfire>|confronto) entre( [a-z]+){0,2}? (<rivals>|criminosos|bandidos|traficantes|homens)(?!<few_words><police>)
      - <rivals><few_words>troc[a-z]+ (tiros|chumbo)(?! com<few_words><police>)|(briga|discussao|desentendimento)<some_words><crossfire>
      - <crossfire>( [^ \n]+|\n){0,50}?[ \n](<police>( militar| civil)? (procura|(foi|foram) (chamad|acionad)[oa]s?)|chegada d[ao]s? <police>|atirador(es)?(?! de elite)|nenhuma vitima)
    kind: attack
    weight: 1
    yes: [tiroteio entre duas gangues, vizinhos trocam tiros, houve um tiroteio e a PM foi chamada]
    no: [tiroteio entre bandidos e a PM, a PM foi chamada e houve tiroteio, traficantes trocam tiros com o Bope]

  robbery:
    pattern: assalt[a-z]+|roubos?|latrocinio|(um|outro|art\.?|artigo) 157|novo cangaco|(explod|estour|dinamit)[a-z]+ (o |um |a |uma )?(banco|agencia|caixas? eletronicos?|carro-forte)|arrastao|sequestro[- ]relampago
    kind: roubo
    weight: 3
    yes: [Posto é assaltado]
    no: [carro roubado]
  stolen:  # in everyday speech, said of a theft as well
    pattern: roub(a|am|ou|aram|ar|ando|ad[oa]s?)
    kind: roubo furto
    weight: 1.4
    yes: [teve o carro roubado]
    no: [roubo]
  robbed:
    pattern: roub(a|am|ou|aram|ar|ando|ad[oa]s?)
    kind: roubo
    weight: 0.9
    yes: [roubaram a moto]
    no: [roubo]
  held_up:
    pattern:
      - rend(e|em|eu|eram|id[oa]s?)(?<!se rende)(?<!se rendeu)(?<!se renderam)(?<!se rendem)|refe(m|ns)|voz de (assalto|roubo)|anunci[a-z]+ o (assalto|roubo)|(sob|mediante) (grave )?(ameaca|a mira)|a mao armada
      - (armad[oa]s?|encapuzad[oa]s?)<some_words>(lev(a|am|ou|aram|ando)|exig[a-z]+)|amarrad[oa]s?<some_words>lev[a-z]+|exig(e|iu|iram|indo) (o |todo o )?(dinheiro|celular)
    kind: roubo
    weight: 2
    yes: [renderam a família, armados levaram o carro]
    no: [a renda do jogo]
  theft:
    pattern: furt(o|os|a|am|ou|aram|ar|ando|ad[oa]s?)|abigeato|(um|outro|art\.?|artigo) 155
    kind: furto
    weight: 3
    yes: [Moto é furtada]
    no: [olhar furtivo]
  broken_into:
    pattern: arromb[a-z]+|(deu|deram|dar) (pela )?falta|nao (o |a )?encontr(a|ou) mais|sem pagar|chave (micha|mixa|falsa)|surrupi[a-z]+|(estour|quebr|forc|cort)[a-z]+ (o|a|os|um) (cadeado|vidro|fechadura|janela)s?
    kind: furto
    weight: 2.5
    yes: [Capela é arrombada]
    no: [quebrou a perna]
  unnoticed:
    pattern: aproveit[a-z]+<few_words>(distracao|descuido|desatencao|ausencia)|sem que<few_words>(percebesse|notasse|visse)m?|sem ser(em)? (notad|percebid)[oa]s?
    kind: furto
    weight: 1.5
    yes: [aproveitaram a distração da atendente, sem que ela percebesse]
    no: [a distração do motorista]
  taken_away:  # with no word of force, it was a theft
    pattern: subtraid[oa]s?|subtracao
    kind: furto
    weight: 0.8
    yes: [notebooks subtraídos]
    no: [subtraiu]
  gone:
    pattern: (<loot>)( [a-z]+)? (some|somem|sumiu|sumiram|desaparece|desapareceu|desapareceram)|sumico d[eao]s? <loot>|nao (o|a) encontrou|passaram a mao
    kind: furto
    weight: 2.5
    yes: [Moto some de estacionamento]
    no: [Idoso some]
  carried_off:
    pattern:
      - lev(aram|ou) (meu|minha|nosso|nossa|tudo|ate o|ate a)|ladr(ao|oes|a|as)|larapios?|gatunos?|amigos? do alheio|subtra[a-z]+|(fez|faz|fazem|fizeram) (a|uma) limpa
      - (bandidos?|criminosos?|ladr(ao|oes)|dupla|trio|quadrilha|autor(es)?|individuos?|alguem|desconhecidos?)<some_words>lev(a|am|ou|aram|ando)(?! (a|o|uma?) (vitima|tiro|facada))|(fog[a-z]+|fug[a-z]+) (levando|com (o|a|os|as|r|cerca))
      - (<loot>)( [a-z]+){0,2} (e|foi|foram|sao) levad[oa]s?(?! (a|ao|para|pel[oa] (guincho|correnteza|agua|enxurrada)))|lev(aram|ou|am|ando)( [a-z0-9]+){0,3}? <loot>|(tem|teve|tiveram)( [a-z]+){1,3} levad[oa]s?
    kind: furto roubo
    weight: 1.8
    yes: [Ladrões levaram a fiação, teve a moto levada]
    no: [o carro foi levado ao pátio]

  drugs_seized:
    pattern:
      - trafico(?! (internacional )?(de )?(armas|pessoas|animais|influencia|humano))|traficando|boca de fumo|biqueira|ponto de (venda de )?drogas
      - (<seized>|<jailed>|encontr[a-z]+|localiz[a-z]+|ach(a|am|ou|ad[oa]s?)|transport[a-z]+|levava|escond[a-z]+|carregad[oa]|cheio)<some_words><narcotic>|<narcotic><few_words>(<seized>|escondid[oa]s?|encontrad[oa]s?)
      - (\d*kg|quilos?|toneladas?|gramas?|\d+g|tabletes?|porc(ao|oes)|buchas?|pinos?|pedras?|tijolos?|pes|fardos) de (substancia [a-z]+ [a-z]+ )?(<narcotic>|po|erva)
    kind: apreensao_drogas
    weight: 3
    yes: [PRF apreende maconha, 40kg de pó, preso por tráfico]
    no: [tráfico de animais]
  drugs_named:
    pattern: <narcotic>|balanca de precisao|traficantes?|farejador|faro|denarc
    kind: apreensao_drogas
    weight: 1
    yes: [balança de precisão]
    no: [drogaria]
  smuggling:
    pattern: contraband[a-z]+|descaminho|muamba[a-z]*|sacoleir[oa]s|cigarreiros?|desembaraco aduaneiro|importacao (ilegal|irregular)|(trazid|importad|internalizad)[oa]s? (ilegalmente|irregularmente|clandestinamente)
    kind: contrabando
    weight: 3
    yes: [cigarros contrabandeados]
    no: [a caminho]
  foreign_goods:
    pattern:
      - <goods><few_words>(paraguai[oa]?s?|argentin[oa]s?|estrangeir[oa]s?|ilega(l|is)|ilegalmente|irregulares|sem (nota|documentacao))
      - (<seized>|<jailed> com|carga|carregad[oa]|macos|caixas|pacotes)<few_words>(cigarros?|vinhos?|eletronicos|iphones|agrotoxicos?|mercadorias|vapes|anabolizantes|pneus|emagrecedor(es|as)|tirzepatida|mounjaro|perfumes|remedios|ampolas|canetas)
    kind: contrabando
    weight: 2.5
    yes: [vinho argentino, carga de cigarros]
    no: [vinho gaúcho]
  arms_seized:
    pattern:
      - (porte|posse|comercio|trafico)( internacional)?( ilegal| irregular)? de (armas?|munic(ao|oes))|(porte|posse) (ilegal|irregular)|armeiro
      - (<seized>|<jailed>|pegou|encontr[a-z]+|localiz[a-z]+|ach(a|am|ou|aram)|escondi[a-z]+|portava|portando|fabrica)<some_words><firearm>|<firearm><few_words><seized>|<jailed> armad[oa]s?
    kind: apreensao_armas
    weight: 2.6
    yes: [preso com revólver, posse irregular de arma]
    no: [armado com revólver]

  crash:
    pattern:
      - colisao|colid[a-z]+|capot(o|a|am|ou|aram|ar|amento|agem|ad[oa])|engavetamento|abalro[a-z]+|atropel[a-z]+|tombamento(?! d[oe] (patrim|imov|predio))|(acidente|sinistro)s? de (transito|moto|carro|onibus)
      - sai(da|u|r)? d[ae] pista|(perde|perdeu|perder|perdido) o controle|queda de (moto|motocicleta|bicicleta)|aquaplan[a-z]+|(auto|<a_vehicle>|motoboy) x [a-z]+|invad[a-z]+ a (pista contraria|contramao|preferencial)
      - (<a_vehicle>|<a_model>|motoca|entregador|motorista|motociclista|condutora?|ciclista|motoqueiro|motoboy)<some_words>((vir|deit)(a|ou) (n[ao]|em|de)|rod(a|ou) na pista|rabeou|(virou|rodou|girou) (varias|duas|tres) vezes|desliz(a|ou)|(ating(e|iu)|apanhou|colheu|acert(a|ou)|fech(a|ou)|pegou|derrub(a|ou)|arrast(a|ou)|pass(a|ou) por cima d[eao]|abracou|beijou|voou por cima de|encontrou de frente|encheu|entr(a|ou) (em ?baixo|na traseira) d(e|um|o))( uma?| o| a)?( (traseira|lateral) d[eao]( uma?)?)? (<a_vehicle>|<a_model>|poste|muro|arvore|pedestre|ciclista|motoca|motoqueiro|motociclista|motoboy)|se ach(ou|aram) de frente|invad(e|iu) (uma? |a |o )?(casa|loja|calcada|comercio|ponto)|bate|batem|bateu|bateram|bater|tomba|tombou|tombar|tombado|choc(a|ou|aram)|despenc[a-z]+|(cai|caiu|cair) (em|de|da|do|no|na))|batida (entre|frontal|traseira|com|contra|de)
      - (colhid|atingid|esmagad|prensad|fechad|arrastad)[oa]s? (por|pel[oa])( uma?)? (<a_vehicle>|<a_model>)|engavet[a-z]+|(bate|bateu|bati|capotou|virou|perdeu) (a|o|com a|com o|de) <a_vehicle>|se (chocaram|pegaram|envolveram)|tomb(ou|aram|a) (a|o|n[oa]) (<a_vehicle>|barranco|pista|curva|rodovia|acostamento|br|pr)|(jogad|arremessad|lancad)[oa] (contra (o|um|a|uma) (poste|muro|mureta|arvore)|para fora d[oa] <a_vehicle>)|(caiu|cai|cair|tombo|derrubad[oa]) d[ae] (moto|motocicleta|bicicleta|bike)|(bateu|bateram|batem|bate) de frente|acidente<few_words>(<a_vehicle>|br|pr|rodovia|cruzamento|avenida|estrada)
    kind: acidente_transito
    weight: 3
    yes: [Carro capota, Caminhão com cerveja tomba, acidente entre carro e moto]
    no: [acidente de trabalho]
  driver_at_fault:
    pattern: (motorista|condutora?|caminhoneiro)( [a-z]+)? (bebad[oa]|embriagad[oa]|alcoolizad[oa])|omissao de socorro|sem prestar socorro|na direcao de veiculo|racha|homicidio culposo|dolo eventual|(<kills>|ating[a-z]+|morte d[eo])( [a-z]+){0,2} (ciclistas?|motociclistas?|pedestres?|motoboy)
    kind: acidente_transito
    weight: 2.2
    yes: [Motorista bêbado mata ciclista, fugiu sem prestar socorro]
    no: [Motorista é morto a tiros]
  on_the_road:
    pattern: acidente(?! (de trabalho|domestico|aereo|vascular))|batidas?|ferragens|ribanceira|bafometro|etilometro|ultrapassagem|desencarcer[a-z]+|derrap[a-z]+|desgovernad[oa]|desastre
    kind: acidente_transito
    weight: 1.5
    yes: [grave acidente]
    no: [acidente vascular]
  fire:
    pattern:
      - incendi(o|os|ad[oa]s?|a|ou|aram|ar)|peg(a|am|ou|aram|ar|ando) fogo|em chamas|(ate[a-z]+|coloc[a-z]+|bot[a-z]+|poe|pos) fogo
      - (?<!\bde )(fogo|chamas)( [a-z]+)? (destr[a-z]+|consom[a-z]+|consum[a-z]+|ating[a-z]+|comec[a-z]+|se (alastr|espalh)[a-z]+|tom(a|ou|aram))|(pelo|pelas) (fogo|chamas)|(virou|viraram) cinzas?|(?<!\bde )(?<!\babre )(?<!\babrem )(?<!\babriu )(?<!\babriram )fogo (em|na|no|num|numa)
    kind: incendio
    weight: 3
    yes: [Aviário pegou fogo, Fogo destrói casa]
    no: [arma de fogo atingiu a vítima]
  flames:
    pattern: (?<!\bem )chamas|labaredas
    kind: incendio
    weight: 1.5
    yes: [As chamas foram debeladas]
    no: [chamaram a PM]
  drowning:
    pattern: afog(a|am|ou|aram|ar|ando|ad[oa]s?|amentos?)(?<!de afogados)|meio liquido
    kind: afogamento
    weight: 3.5
    yes: [Turista morre afogado]
    no: [bairro de Afogados]
  lost_in_water:
    pattern:
      - (desaparec[a-z]+|some|sumiu|morre|morrem|morreu|morreram|corpo|cai|caiu|cair)<few_words>(n[oa]s?|em|do|da) <water>(?! de | grande| branco| negro)
      - submer[sg][a-z]+|afund(a|ou|ando|ar)|correnteza|corrente de retorno|(tir|retir|resgat)[a-z]+<some_words>d(a agua|o mar|o rio|a piscina)|naufrag[a-z]+|(barco|bote|canoa|caiaque|lancha|embarcacao) (vira|virou)|nad(ar|ava|avam|ando)|a nado|guarda-vidas
    kind: afogamento
    weight: 1.7
    yes: [Jovem desaparece no rio, levado pela correnteza]
    no: [morre no Rio de Janeiro]
  domestic_violence:
    pattern: violencia domestica|maria da penha|(descumpr|viol|quebr)[a-z]+<few_words>(medidas? )?protetivas?|botao do panico
    kind: violencia_domestica
    weight: 3
    yes: [Lei Maria da Penha, descumprir medida protetiva]
    no: [violência urbana]
  beaten_at_home:
    pattern:
      - <beats>( [a-z]+){0,2}? (a|o|sua|seu|da|do|na|pel[oa]|contra a)( propri[oa])? (ex[- ]?)?(<relative>|ex-mulher|patroa|(?<=\bna )mulher|(?<=\bpropria )mulher)|bate(u|r|ndo)? na (<relative>|patroa|mulher)|(trancad|presa|mantid|jogad|empurrad|queimad|ferid|machucad)[oa]?( [a-z]+){0,3} pelo (ex[- ]?)?(<a_partner>|ex)|(jog|empurr|tranc|enforc|queim|mord)(a|ou|ar|eu) (a |sua )?(ex[- ]?)?(esposa|companheira|namorada|mae|ex)|(agride|espanca|ameaca|agredir|espancar|ameacar) (ex[- ]?)?(<relative>|mulher)
      - (marido|companheiro|namorado|convivente|esposo|amasio|ex|filho|padrasto|neto)<some_words><beats>|(marido|companheiro|namorado|convivente) (queima|queimou|fere|feriu|ataca|atacou|tranca|trancou|joga|jogou|arremessou|despejou)
    kind: violencia_domestica
    weight: 3
    yes: [espancada pelo companheiro, o convivente a agrediu, Homem agride enteado]
    no: [agredido por torcedores]
  sexual_crime:
    pattern:
      - estupr[a-z]+|(abus|importun|assedi|viol|explor|crim)[a-z]+ sexua(l|is|lmente)|importunacao|abus(ar|ou|ava|ado|a) d[eao]s? ([a-z]+ )?(crianca|menin|menor|adolescente|filh|entead|alun|sobrinh|net|paciente|mulher|jovem|garot)[a-z]*|abus(ou|ava|ar|aram) del[ae]s?|abusad[oa]s?|(forc|obrig)[a-z]+<some_words>(relac(ao|oes) sexua(l|is)|sexo)|exploracao sexual|abuso (infantil|de menor)|assedi(ou|ar|ada|a)
      - pedofil[a-z]+|pornografia infant[a-z]+|atos? (obscenos?|libidinosos?)|molest(ar|ou|ada|ado)|violentad[oa]|partes intimas|masturb[a-z]+|apalp[a-z]+
    kind: crime_sexual
    weight: 3.5
    yes: [importunação sexual, preso por estupro]
    no: [educação sexual]
  scam:
    pattern:
      - golpes?(?! (de|com) (faca|facao|machado|foice|enxada|martelo|canivete|arma|estado|vista|sorte|barra|madeira|pau|capacete|um)| militar| n[oa]s? (cabeca|peito|torax|pescoco|abdom|costas|rosto))(?<!dois golpes)(?<!tres golpes)(?<!varios golpes)(?<!os golpes)|golpistas?|estelionat[a-z]+|bilhete premiado|conto do
    kind: golpe
    weight: 3
    yes: [caiu no golpe do falso advogado]
    no: [golpes de faca, golpe de Estado]
  deceit:
    pattern:
      - fals[oa]s? (advogad|funcionari|gerente|central|leil|boleto|anuncio|sequestro|medic|corretor|vendedor|investiment|emprestimo|intermedi|pix|parente|filh)[a-z]*|(site|boleto|anuncio|perfil|comprovante|leilao|pix|whatsapp|cartao) (fals[oa]|fake|clonad[oa])
      - (cai|caiu|cair|caem|cairam) (na|em) (conversa|labia|historia|armadilha|fraude)|passad[oa] (para|pra) tras|(fingi[a-z]+|finge|se fez) (ser|passar|de)(?! mort)|se pass(a|ou|ando|ava|ar|aram) por|(passando|passou)-se por|fraud(e|es|ar|ulent[oa]s?)|desvi(o|ar|ou) de?|desviar|enganad[oa]|ludibri[a-z]+|nunca (recebeu|chegou)|(era|tratava de) (uma )?(fraude|farsa)|(fez|fazer|realizou|enviou)( [a-z]+)? (pix|transferencias?|depositos?)|(perde|perdeu|transferiu|depositou)( mais de| quase| cerca de)? (r|\d+ mil)|extorsao
    kind: golpe
    weight: 2
    yes: [Falso advogado, se passou por gerente, perde R$ 12 mil]
    no: [fundo falso]
  missing:
    pattern: desaparec(e|em|eu|eram|er|id[oa]s?|imento)|sumico|vist[oa]s? pela ultima vez|nao (da|deu|dao|se tem|tem) (mais )?noticias?|(idos[oa]|menin[oa]|jovem|adolescente|homem|mulher|crianca|montanhista|pescador|garot[oa]|rapaz)( que)? (some|sumiu|sumid[oa])|bombeiros (procuram|buscam|fazem buscas)|(achad|encontrad|localizad)[oa]s? (viv[oa]s?|com vida)|nao (foi|e) mais vist[oa]|sem (dar )?noticias
    kind: desaparecimento
    weight: 3
    yes: [está desaparecido, não dá notícias]
    no: [apareceu]

  other_crime:
    pattern:
      - maus[- ]tratos|vandal[a-z]+|depred[a-z]+|pichac[a-z]+|sequestr(o|ad[oa]s?|am|a|ou|ar)|carcere privado|tortur(a|ad[oa]s?|ar)|injuria racial|racismo|desacato|embriaguez ao volante
      - (crime|dano)s? ambienta(l|is)|(caca|pesca|desmatamento|garimpo) (ilegal|predatoria)|(canil|criadouro|abatedouro|fabrica|cassino|bingo) (clandestin[oa]|ilegal)|rinha|caca-niqueis|jogo do bicho|(suspeita|ameaca) de bomba|artefato explosivo
      - (fuga|fogem|foge|fugiram) d[aeo] (cadeia|presidio|penitenciaria|presos|detentos)|rebeliao|motim|(presos|detentos)<some_words>(fugiram|fogem|escapam|escaparam|tunel|buraco)|(documento|cnh|moeda|nota)s? fals[oa]s?|abandono de incapaz|foragid[oa] da justica|pensao alimenticia|perturbacao d[eo] sossego|dirig[a-z]+ (embriagad|bebad|alcoolizad)[oa]
    kind: outro
    weight: 2
    yes: [presa por maus-tratos, Suspeita de bomba]
    no: [bomba de combustível]
  other_accident:
    pattern:
      - eletrocutad[oa]s?|(choque|descarga) eletric[oa]|soterrad[oa]s?|desab(a|ou|amento)|explo(sao|de|diu)(?! (solar|dupla|de (casos|sabor|alegria)))|acidente (de trabalho|aereo|domestico)|(por|caiu) (um )?raio|raio (cai|caiu|atinge|atingiu|mata)|descarga atmosferica|prensad[oa] (por|em) (uma )?maquina|engasg[a-z]+|vazamento de (gas|amonia|produto)|intoxic(a|ad[oa]s?|acao)|monoxido|(disparo|tiro) acidental|dispar(a|ou|ar) acidentalmente|descarril[a-z]+|(granada|bomba|explosivo)s?( e| foi)? (encontrad|achad|detonad)[oa]s?
      - (queda|cai|caiu|cair) d[eao] (um |uma )?(aviao|aeronave|helicoptero|telhado|andaime|predio|altura|escada|sacada)|(aviao|aeronave|helicoptero)( [a-z]+){0,3} (cai|caiu)|(atacad[oa]|ataque) (por|de) (um )?(cao|caes|cachorro|pitbull|abelhas)
    kind: outro
    weight: 2
    yes: [morre eletrocutado, Avião de pequeno porte cai]
    no: [queda de preços]
  unexplained_death:
    pattern: (encontrad|achad)[oa]s? (mort[oa]s?|sem vida)|(sem|nao (havia|ha|tinha|apresentava)) (sinais|marcas)( aparentes)? de violencia|morte (a esclarecer|suspeita)
    kind: outro
    weight: 2
    yes: [Homem é encontrado morto]
    no: [Homem é morto]
  shots_at_things:
    pattern: (tiros|disparos) (sao|foram) ouvidos|(tiros|disparos|tiroteio) assust[a-z]+|(tiros?|disparos?|atir[a-z]+) (para o alto|em via publica|contra (a |o |uma? )?(casa|residencia|fachada|portao|loja))|(casa|residencia|fachada|portao|onibus)<some_words>(alvo de|alvejad[oa]s?|atingid[oa]s? por( [a-z]+)?) ?(tiros|disparos)
    kind: outro
    weight: 2.5
    yes: [deu tiros para o alto]
    no: [deu tiros no vizinho]
  assault:
    pattern: agredid[oa]s?|agress(ao|oes)|agride|agrediu|espanc[a-z]+|lesao corporal|briga|pancadaria|vias de fato|socos
    kind: outro
    weight: 1.2
    yes: [Homem é agredido]
    no: [campanha agressiva]
  police_matter:
    pattern: (pres|detid|capturad|recapturad)[oa]s?|prend(e|em|eu)|voz de prisao|xadrez|em cana|<died>|ferid[oa]s?|em flagrante|(policia|pf|prf|pm|pcpr|receita|ibama)( [a-z]+)? apreende|(encontrad|achad)[oa]s? (mort[oa]s?|sem vida)|(corpo|cadaver|ossada)<some_words>(encontrad|achad|localizad)[oa]
    kind: any
    weight: 1
    yes: [Homem é preso, Corpo de homem é encontrado]
    no: [a represa]
