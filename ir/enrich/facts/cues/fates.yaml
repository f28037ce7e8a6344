# What became of someone. Where two cues fit the same words, the first decides.
#   fate          dead; presumed_dead (unless there was only an attempt); mourned (dead, unless someone survived);
#                 hurt; well (whoever was struck in that sentence lives); attempt (on a life); struck (said of the dead as well);
#                 casualty (hurt, in a crash or a fire that tells no more); arrested;
#                 taken_in (counts as arrested if no one was, and no one was released)
#   of            whom it is said of: its subject, its object, someone unnamed, another person, or a number:
#                 a total given as (?P<count>), or a part named by (?P<part>) too
#   needs_person  it counts only beside a noun for a person, or for a `minor`
words:
  # Followed by whose it is, a death or an arrest is left to the cue that counts them.
  unnamed_death: ['morte(?! d[eao]s? )']
  unnamed_arrest: ['prisao(?! d[eao]s? )']
  rises_to:
    - sobe|sobem|subiu|cai|caiu|corrigido|chega|chegam|chegou|aumenta|aumentou|passa|passou|vai|foi|eleva|elevou|elevando
  ordinal:
    - (segund|terceir|quart|quint|sext|setim|oitav|non)(o|a)
  disaster:
    - acidente|batida|colisao|ataque|atentado|incendio|tragedia|chacina|explosao|tombamento|capotamento|desastre|naufragio|desabamento|engavetamento|confronto|tiroteio|onibus
  when:
    - ( (ontem|hoje|hj|direto|mesmo|ainda|todos|tambem))?
  care:
    - cajuru|evangelico|(?<=o )regional|(?<=o )universitario|angelina caron|rocio|pronto-socorro|emergencia|centro cirurgico|hospital|upa|prontos?[- ](socorros?|atendimento)|hospitais|santa casa|unidade de (pronto|saude)|uti|hu|huop|ps|atendimento medico|casa hospitalar|posto de saude|postinho|enfermaria
    - (?<=o )(bom jesus|trabalhador|sao vicente|metropolitano|municipal)|(ala|setor|centro) de queimados
  custody:
    - delegacia|dp|sdp|drp|central de (flagrantes|policia)|policia (civil|federal|judiciaria)|pf|autoridade policial|plantao policial|cisc|depol
  jail:
    - cadeia|presidio|penitenciaria|carceragem|prisao|xadrez|xilindro|tranca|cela|jaula|camburao|cadeiao|gaiola|chiqueirinho|sistema (prisional|penitenciario)|deppen|casa de custodia|unidade prisional|complexo (prisional|penal)
  body_part:
    - cabeca|cranio|testa|rosto|olho|supercilio|nariz|boca|labio|dente|queixo|maxilar|mandibula|orelha|pescoco|ombro|clavicula|braco|cotovelo|punho|pulso|mao|dedo
    - peito|costela|costa|coluna|pulmao|pulmoes|bacia|quadril|femur|perna|joelho|tornozelo|pe|osso|pele|corpo|membro|lado|esquerd[oa]|direit[oa]
  wound:
    - ferimentos?|lesao|lesoes|escoriac(ao|oes)|fraturas?|queimaduras?|contus(ao|oes)|tce|edemas?|equimoses?|laceracao|entorse|hemorragia|dores|politraumas?|politraumatismo|traumas?|traumatismos?|hematomas?|cortes?|arranhoes|luxacao|perfurac(ao|oes)|machucados|sangramento
cues:
  toll_of_dead:
    pattern: <rises_to> (para|a) (?P<count>[a-z0-9]+) (o (numero|total) de )?(mort[oe]s|obitos|vitimas fatais|pessoas mortas)
    fate: dead
    of: total
    yes: [Sobe para quatro o número de mortos]
    no: [Sobe para quatro o número de presos]
  toll_of_dead_last:
    pattern: (numero|total) de (mort[oe]s|obitos|vitimas fatais)<some_words>(para|a|e de) (?P<count>\d+|<small_number>)
    fate: dead
    of: total
    yes: [O número de mortos no acidente subiu para 5]
    no: [O número de mortos não foi divulgado]
  nth_to_die:
    pattern: (?=morre|confirma|faz (a )?<ordinal> vitima|<ordinal> (vitima fatal|morte (foi|e) confirm|vitima<some_words>morre))((morre|morreu|confirma|confirmad[oa]|faz)<few_words>)?(?P<count><ordinal>) (vitima|morte|obito|morto)
    fate: dead
    of: total
    yes: [Morre em Joinville quinta vítima, Segunda vítima de acidente morre]
    no: [A segunda vítima foi socorrida]
  nth_victim:
    pattern: (?P<count><ordinal>) (vitima(?= fatal)|mort[oa]\b(?! a )|corpo|(vitima|morte|obito)(?= d[eao] <disaster>))
    fate: dead
    of: total
    yes: [é a terceira vítima de acidente, Segundo corpo é achado, o terceiro morto da chacina]
    no: [é a terceira vítima do golpe, a segunda morte do ano]
  toll_of_victims:
    pattern: (<rises_to> (para|a)|passa a ter|agora sao|ja sao) (?P<count><several>) (as |o (numero|total) de )?vitimas(?! (ferid|do golpe|de golpe))
    fate: dead
    of: total
    yes: [chegam a cinco as vítimas da batida]
    no: [Sobe para 30 o número de vítimas do golpe]
  multiple_killing:
    pattern: (?P<count>duplo|triplo|quadruplo) (homicidio|assassinato|feminicidio|latrocinio|afogamento|121)(?! tentado)
    fate: dead
    of: total
    yes: [duplo homicídio]
    no: [duplo homicídio tentado]
  no_survivor:
    pattern: nenhuma? d[oa]s (?P<count>\d\d?|<small_number>)<few_words>(sobreviveu|resistiu aos)
    fate: dead
    of: total
    yes: [nenhum dos dois motoristas sobreviveu]
    no: [nenhum dos dois suspeitos resistiu à prisão]
  deaths_counted:
    pattern: (?P<count>\d\d?|<small_number>) (mortes|morte(?= (confirm|e (\d|<small_number> )))|obitos|caixoes|corpos(?! de bombeiros)|vitimas? fata(l|is)|vidas( foram)? (perdidas|ceifadas|interrompidas))
    fate: dead
    of: total
    yes: [causou duas mortes, 01 vítima fatal]
    no: [duas vítimas]
  dead_in_all:
    pattern: (sao|ja sao|foram) (?P<count><several>) [oa]s (mort[oe]s|vitimas fatais|vidas perdidas|obitos)
    fate: dead
    of: total
    yes: [são cinco os mortos]
    no: [são cinco os feridos]
  toll_of_injured:
    pattern: <rises_to> (para|a) (?P<count>[a-z0-9]+) (os |o (numero|total) de )?feridos
    fate: hurt
    of: total
    yes: [Sobe para 12 o número de feridos]
    no: [Sobe para 12 o número de mortos]
  toll_of_injured_last:
    pattern: (numero|total) de feridos<some_words>(para|a|e de) (?P<count>\d+|<small_number>)
    fate: hurt
    of: total
    yes: [O número de feridos foi corrigido para 16]
    no: [O número de feridos não foi divulgado]
  some_of_the_injured:
    pattern: d[oa]s (outr[oa]s )?(?P<count><several>|(qu|c)atorze|dez[a-z]{4,6}) (ferid|machucad|balead)[oa]s
    fate: hurt
    of: total
    yes: [seis dos 17 feridos]
    no: [seis dos 17 passageiros]
  injured_in_all:
    pattern: (sao|ja sao|foram) (?P<count><several>) [oa]s (ferid|machucad|internad|balead)[oa]s
    fate: hurt
    of: total
    yes: [são seis os machucados]
    no: [são seis os mortos]
  toll_of_arrested:
    pattern: <rises_to> (para|a) (?P<count>[a-z0-9]+) (o (numero|total) de )?(presos|detidos|prisoes)
    fate: arrested
    of: total
    yes: [Chega a cinco o número de presos]
    no: [Chega a cinco o número de feridos]
  nth_arrested:
    pattern: (?=prende|pres[oa] |<ordinal> [a-z]+<some_words>(e|foi) pres[oa])((prende|pres[oa])( [oa])? )?(?P<count><ordinal>) (suspeit|envolvid|acusad|autor|assaltante)[oa]?(?!,)
    fate: arrested
    of: total
    yes: [Segundo suspeito de assalto é preso, Polícia prende terceiro envolvido]
    no: [O segundo suspeito fugiu]
  arrests_counted:
    pattern: (?P<count>\d\d?|<small_number>) (prisoes|mandados de prisao( [a-z]+)? (foram )?cumpridos)
    fate: arrested
    of: total
    yes: [terminou com três prisões]
    no: [três mandados de busca]
  warrants_served:
    pattern: (cumpriu|cumpre|cumprem|cumpriram|cumpridos) (?P<count><several>) mandados de prisao(?!( [a-z]+)?,? (e (de )?|de )busca)
    fate: arrested
    of: total
    yes: [cumpriu três mandados de prisão]
    no: [cumpriu três mandados de busca, cumpriu 40 mandados de prisão e de busca]

  form_of_dead:
    pattern: (mortos|obitos?|vitimas? fata(l|is)) ?[:=] ?(?P<count>\d+|<small_number>|nao|nenhuma?|zero)(?! (casal|home|mulher|jove|crianc))
    fate: dead
    of: total
    yes: ["Óbitos: 02", "Mortos: nenhum"]
    no: ["Mortos: saiba quem são"]
  form_of_injured:
    pattern: (feridos?|vitimas feridas) ?[:=] ?(?P<count>\d+|<small_number>|nao|nenhuma?|zero)
    fate: hurt
    of: total
    yes: ["Feridos: 3"]
    no: ["Feridos: saiba quem são"]
  form_of_some_injured:
    pattern: (feridos|vitimas|lesoes|ferimentos) (?P<part>leves|moderad[oa]s|medi[oa]s|graves) ?[:=] ?(?P<count>\d+)
    fate: hurt
    of: part
    yes: ["Feridos graves: 04"]
    no: ["Feridos graves: saiba quem são"]
  form_of_arrested:
    pattern: (presos?|detidos?|prisoes|conduzidos?|pessoas (presas|detidas)) ?[:=] ?(?P<count>\d+|<small_number>|nao|nenhuma?|zero)
    fate: arrested
    of: total
    yes: ["Presos: 01"]
    no: ["Presos: saiba quem são"]
  victims_of_a_crash:
    pattern: (?P<count><small_number>) vitimas?(?=[,.;:\n]|$| (em|n[oa]s?)\b(?! obito))
    fate: casualty
    of: total
    yes: [deixou três vítimas]
    no: [deixou uma vítima fatal]

  attempt:
    pattern:
      - tentativas? de (homicidio|feminicidio|latrocinio|assassinato|execucao)|(homicidio|feminicidio|latrocinio)( [a-z]+)? (tentado|na forma tentada)
      - tent[a-z]+ (matar|mata-l[oa]|assassinar)|(alvo|escapa|escapou) de( [a-z]+)? (tiros|disparos|atentado)
      - (atir(a|am|ou|aram|ar)|dispar(a|am|ou|aram|os|ar))( [a-z]+){0,3} (contra|na direcao d[eao]) ?(ele|ela|dele|dela|(a |o |uma? )?(vitima|homem|mulher|jovem|rapaz|vizinho|ex))
    fate: attempt
    of: someone
    yes: [tentativa de homicídio, atirou contra o vizinho]
    no: [atirou contra o portão]
  died:
    pattern:
      - morre|morrem|morreu|morreram|morrendo|morrid[oa]|falece|faleceu|faleceram|falecendo|falecid[oa]s?|mort[oa]s?
      - assassinad[oa]s?|executad[oa]s?(?! (pel[oa]s? (policia|equipe|prefeit|empresa)))|carbonizad[oa]s?|linchad[oa]s?(?![^.]{0,60}(socorrid|hospital|ferid))|fuzilad[oa]s?|mortinh[oa]s?|degolad[oa]s?|decapitad[oa]s?|esquartejad[oa]s?
      - nao resist(e|em|iu|iram|indo)(?! (a|ao) (prisao|abordagem|assalto|roubo|acao|tentacao))|nao sobreviv(eu|eram)|((?<=anos, )|(?<=\d, ))obito|nao suport(ou|aram) (os |a gravidade dos )?ferimentos|nao (pode|puderam) ser (reanimad|salv)[oa]s?|(perde|perdem|perdeu|perderam) a vida
      - (veio|vieram|vindo|foi|foram|entrou|entraram|entrando|evoluiu|evoluiram|evoluindo|vir|indo) (a|em|para) (obito|falecer)|(em|sem) (obito|vida|sinais vitais)
      - sepultad[oa]s?|((?<=\bfoi )|(?<=\bforam )|(?<=\be )|(?<=\bsao )|(?<=\bsera )|(?<=\bserao )|(?<=\bsendo ))velad[oa]s?|((?<=\bsera )|(?<=\bvai ser ))enterrad[oa]|enterrad[oa]s?(?= (ontem|hoje|nest[ae]|no cemiterio))|(teve|tiveram) (o |os )?obitos?|nao consegui(u|ram) (sair|escapar)(?=[^.]{0,40}(chamas|fogo))|(?<=\bserao )enterrad[oa]s|nao aguent(ou|aram)(?! [a-z]+r\b)|n resistiu|(nao|n) (levantou mais|saiu com vida|teve chance)|se foram(?= (n[oa]|ontem|hoje|juntos))|nao se levantou mais|(?<=\bfoi )enterrad[oa](?= em (?!(uma?|cova|terreno|area)\b))|(?<=el[ea] )se foi(?=[.,!]| (gente|cedo|hoje|ontem|aos))|partiu(?= (de madrugada|hoje|ontem|nesta|na (madrugada|noite|manha|tarde)|dessa|desta|aos))|nos deixou|(nao|n) (esta|ta) mais entre nos|(voltou|foi|partiu) (a|para a|pra) casa do pai|(fez|realizou) sua pascoa|descans(e|a|ou) em paz|(ficou|ficaram) (ali|la|no local) mesmo|bateu as botas|foi (dessa|desta) (para|pra) (uma )?melhor|pereceu|sucumbiu|fulminad[oa]|(perdendo|perder|perderam) (a|as) vidas?|tomb(ou|aram) (no|em) confronto|neutralizad[oa]s?|(teve|tiveram) (a )?morte (cerebral|encefalica|instantanea|confirmada|constatada)
      - pag(a|ou|aram) com a vida|perde(u|ram) a (luta|batalha)|ja eram?(?=[,.!]| e )|(?<=\bforam )apagados|(?<=\bfoi )apagado(?! pel)|virou estrelinha|jaziam?|(?<!casa )(?<!barracao )se foi(?= (na hora|ontem|hoje|nos bracos))|nao saiu viv[oa]|perec(eram|ido)|em codigo 4|lesoes incompativeis com a vida
    fate: dead
    of: subject
    yes: [morreram no local, vindo a óbito, não resistiu aos ferimentos, já estava sem vida]
    no: [não resistiu à prisão, um pedido velado de socorro]
  killed:
    pattern:
      - (?<!\btenta )(?<!\btentou )(?<!\btentar )(?<!\btentam )(?<!\btentaram )(?<!\btentado )(?<!\bpara )(?<!\biria )(?<!\bia )(?<!\biam )(?<!\bvai )(?<!\bvou )(?<!\bquer )(?<!\bqueria )(?<!\bameaca )(?<!\bameacou )(?<!\bameacar )(?<!\bameacando )(?<!\btentando )(?<!\bprometeu )(?<!\bintencao de )(?<!\bse )(?<!\biriam )(?<!\bameacava )(?<!\bameacado )(?<!\bameacou de )(?<!\bjurou )(?<!\bpra )(?<!\bme )(?<!\bte )(?<!\bnos )(<kills>|assassin(a|ou|aram|ar))(?!-l[oa])
      - execut(a|am|ou|aram)(?= (a tiros|homem|jovem|rapaz|mulher))|(tir(a|ou|ar|aram|ado)|ceif(a|ou)|custou) a vida d[eao]s?|vitim(ou|ando) fatalmente|(deu|deram) (fim|cabo) [nd][oae]|(tiraram|acab(a|ou|aram) com) a vida d[eao]s?|apag(aram|ou|ar)(?= (mais )?(um|o|dois) (mlk|moleque|cara|rapaz|homem|pia|guri|jovem|senhor|sujeito|no |na ))
    fate: dead
    of: object
    yes: [Caseiro mata colega, suspeito de matar a esposa, tirou a vida de um jovem]
    no: [tentou matar o vizinho, disse que iria matá-lo]
  killed_himself:
    pattern: (?<!\btentou )(?<!\btenta )(?<!\btentar )(se (mata|matou|suicida|suicidou)|(tira|tirou|tirando|tirado|tirar) a propria vida|(comete|cometeu|cometido|seguido de) suicidio)
    fate: dead
    of: another
    yes: [e se matou em seguida]
    no: [tentou tirar a própria vida]
  death_of:
    pattern: (?<!\btentativa de )(?<!\btentativas de )(mortes?|assassinatos?|homicidio|feminicidio|latrocinio|obitos?|velorio|sepultamento|enterro|cadaver|(?<!\bno )(?<!\bdo )(?<!\bao )(?<!\bpelo )(?<!_ )corpos?) d[eao]s?
    fate: dead
    of: object
    yes: [a morte do pedreiro]
    no: [tentativa de homicídio de um jovem]
  body_found:
    pattern:
      - corpos?(?= que | (foi|foram|e|sao|sera|serao|estava|estavam|ficou|apresentava|tinha|com|boiando|encontrad|achad|localizad|carbonizad))(?<!n[oa] corpo)(?<!pelo corpo)(?<!do corpo)(?<!seu corpo)(?<!ao corpo)(?<!proprio corpo)(?<!de corpo)(?<!todo o corpo)
      - cadaver(es)?|ossada|necropsia
    fate: dead
    of: someone
    yes: [O corpo foi levado ao IML, Corpo é achado]
    no: [queimaduras em 40% do corpo]
  a_death:
    pattern:
      - obitos?|vitimas? fata(l|is)|(responder|responde|respondera) pela <unnamed_death>|(acidente|colisao|batida|atropelamento|capotamento|queda|afogamento) fatal|(com|em|resultado) <unnamed_death>|ate a morte
      - rabecao|cpf cancelado|(cobri[a-z]+|cobert[oa])( o corpo)? (com|c/?|por)( um| o)? (lencol|lona|manta)|(ao|do) lado do corpo|funeraria|necroterio|(pro|para o) (alem|cemiterio|saco)|nada (pode|puderam|podia) (ser feito|fazer)|enterro
      - velorio|sepultamento|codigo 4|(recolhid|removid|liberad)[oa]s? (ao|pelo|para o) (iml|instituto medico)|(iml|rabecao) (recolheu|removeu)|(homicidio|feminicidio) (consumado|culposo)
      - morte (cerebral|encefalica)|doa(cao de|r?( os)?) orgaos|missa de setimo dia|exequias|(a|o) enterr(ou|aram)|corpos (entregues|recolhidos|removidos|liberados)|caixao|caixoes|sem reversao|os corpos(?! d)|os obitos|(entregue|removid[oa]|recolhid[oa]) (a|pela) policia cientifica|(samu|siate|reanima[a-z]+)[^.]{0,40}(em vao|sem sucesso|sem exito)|(so|apenas) (veio|pode|puderam|restou) (constatar|atestar)|(nao|n) (tinha|havia) mais (o que|nada a) fazer|nao deu( nem)? tempo de socorr[a-z]+|se despede[a-z]* d[eao]|(lhe )?(tiraram|tirou|custou(-lhe)?|levaram( tambem)?) a vida|(a|sua) morte (foi|ocorreu|aconteceu)|((confirm|constat|atest)[a-z]+ a|causa da|apos a|com a) <unnamed_death>|deixa (a )?(esposa|marido|viuva)
    fate: dead
    of: someone
    yes: [Siate confirmou o óbito, termina em morte]
    no: [exame no IML]
  mourned:
    pattern:
      - falecimento|funeral|cortejo|vela(?= (jovem|[oa]s?|vitimas?|corpos?) )|(estrangul|esgan|asfixi)(ad[oa]|ar|ou)|(de|em) luto|luto oficial|despedida|adeus|(chora|choram|lamenta|lamentam) (a )?(perda|partida|<unnamed_death>)|viuv[oa] d[ae] vitima|pesames|nota de pesar|(iml|instituto medico[- ]legal)(?![^.]{0,40}(exame|lesao))
      - (declar|confirm|constat|atest|investig|apur)[a-z]+ (a|sua) <unnamed_death>|sem pulso|se afog(a|ou)(?![^\n]*(salv|resgatad|passa bem|com vida))
    fate: mourned
    of: someone
    yes: [o falecimento foi confirmado, cidade de luto]
    no: [foi ao IML fazer exame]
  a_killing:
    pattern: homicidio|feminicidio|latrocinio|assassinato|execucao|chacina
    fate: presumed_dead
    of: someone
    yes: [autuado por feminicídio]
    no: [homicídios]

  hurt:
    pattern:
      - ferid[oa]s?|machucad[oa]s?|lesionad[oa]s?|(toda|todo|td) cortad[oa]|intoxicad[oa]s?|ralad[oa]s?|se (ralou|queimou|cortou)|(cortou|cortando|ralou|torceu|deslocou|queimou|machucou|feriu|perdeu(?! a cabeca)|abriu|abriram|machucaram) (a|o|as|os|um|uma) (testa|queixo|boca|mao|maos|braco|bracos|perna|pernas|rosto|cabeca|joelho|pe|ombro|dedo|olho|supercilio|tornozelo)|se (fere|ferem|feriu|feriram|ferindo|machuca|machucam|machucou|machucaram|intoxicou|intoxicaram)|(feriu|feriram|machucou)-se
      - (sofre|sofrem|sofreu|sofreram|sofrendo|teve|tiveram|ficou com|ficaram com|saiu com|escapou com)( [a-z]+){0,2}? (<wound>|(um|uma|a|o|as|os|dois|duas|tres)( [a-z]+){1,2} (quebrad|partid|trincad|deslocad|furad|fraturad|amputad|decepad|cortad|rox|esmagad|perfurad|queimad|inchad)[oa]s?)
      - fratur(a|ou|aram)|(quebr|trinc)(a|ou)( (a|o|uma|um|duas|tres|as|os))?( duas)? (pulso|punho|mao|ombro|tornozelo|perna|braco|costela|clavicula|femur|nariz|bacia|pe)s?(?! d[aeo] (espos|mulher|vitima|companh|namor|filh))|(levou|levaram|precisou de|recebeu|tomou)( [a-z0-9]+)? (pontos?|sutura)|se queimaram|(segue|seguem|esta|estao|ficou|ficaram) em observacao|se recuperam?(?= (no hospital|d[aeo]s? <wound>))|entre a vida e a morte
      - sobreviv(e|em|eu|eram)|(segue|seguem|esta|estao|permanece|permanecem|continua|continuam) (internad|hospitalizad)[oa]s?|(recebeu|receberam|teve|tiveram) alta
      - inal(a|ou|aram|ado|ar)( muita)? fumaca|(atingid|balead)[oa]s? de raspao|(esta|estao|segue|seguem|ta) (estave(l|is)|fora de (perigo|risco))|deix(a|ou) (a uti|o hospital)|(segue|seguem|continua|continuam|permanece) (no hospital|na uti)|(teve|tiveram) [^.]{0,12} do corpo queimado|(retirad|resgatad|socorrid)[oa]s? com vida|(?<=\bum )grave(?=[,.;]| e )|((?<=\bdois )|(?<=\btres )|(?<=\d ))(leves|graves)(?=[,.;]| e )|(bala|projetil) alojad[oa]|(saiu|chegou|foi|levad[oa]) (viv[oa]|com vida)|(levou|tomou|ganhou) (um|uma|dois) (corte|pancada|mordida|canivetada)s?
    fate: hurt
    of: subject
    yes: [ficaram feridas, sofreu apenas escoriações, fraturou a perna]
    no: [saiu ileso]
  hurt_too:  # with the verb left out: "ele teve ferimentos leves e a passageira, graves"
    pattern: (?<=[a-z], )(ferimentos |lesoes )?(leves|graves|moderad[oa]s|gravissim[oa]s)(?=[.;])
    fate: hurt
    of: subject
    needs_person: true
    yes: ['e a passageira, graves.']
    no: [os danos foram leves.]
  pulls_through:
    pattern: (passa|passam|esta|estao|ta|tao) bem|(ja )?(respira|conversa|fala) (sem|normal)[a-z]*|se recuperam?|recuperam?-se|(sem|nao corre|nao correm) risco|quadro estavel|(esta|ta|estao|tao) (viv[oa]s?|falando|conscientes?)
    fate: well
    of: someone
    yes: [passa bem]
    no: [passa mal]
  wounds:
    pattern: (quebr|fratur|cort)(a|ou)( (o|a|os))? (braco|perna|nariz|dentes?|mao|rosto|costelas?) d[aeo](?= (espos|mulher|vitima|companh|namor|filh))|lesion(ou|aram|ando)|machuc(ou|aram|ando)|fere|ferem|feriu|feriram|ferindo|ferir|(causou|causando|provocou|provocando) (ferimentos|lesoes) (em|n[oa]s?)|(?<=em )(lesao|lesoes)( leves?| graves?)? em
    fate: hurt
    of: object
    yes: [matam jovem e ferem barbeiro]
    no: [a feira]
  struck:
    pattern:
      - (balead|alvejad|esfaquead|surrad|envenenad|golpead|espancad|atropelad|apunhalad|ejetad)[oa]s?
      - (atingid[oa]s?)(?= (por|com) ([a-z0-9]+ ){0,3}(tiro|disparo|facada|golpe|bala|projet|estilhaco|pedrada|paulada)| n[oa]s? (cabeca|perna|braco|peito|torax|abdom|costas|ombro|rosto|mao|pe\b|coxa|barriga|pescoco|quadril|nadega))
      - (leva|levam|levou|levaram|levar|tomou|recebeu)( [a-z0-9]+){0,3}? (tiros?|balacos?|chumbo|facadas?|coronhadas?|pauladas?|pedradas?|garrafadas?|surra|golpes? de faca)
      - apanh(a|ou|aram)(?= (d[eao]|feito|muito|ate|ontem|em casa))|(foi|acabou) furad[oa](?= n[oa])|(tomou|levou) (um|dois|tres) n[oa] (perna|braco|peito|ombro|pe|barriga|cabeca)
      - (reclam|queix)[a-z]+(-se)? de dor(es)?|sangrando|ensanguentad[oa]s?|(ficou|ficaram|estava) (desacordad|inconsciente)[oa]?s?|operad[oa]s?|imobilizad[oa]s? (em|na) (maca|prancha)|(do|em) coma|(quebr(ou|aram)|perdeu)( [a-z]+){0,2} (dentes?|punho|dedos?|ossos?|joelho|maxilar|vertebras?|coluna)
      - (com|tem|tinha|tinham|apresentava|apresentavam|apresentando|apresentou)( [a-z]+){0,2}? (<wound>|<body_part>s? (quebrad|trincad|deslocad|furad|esmagad|engessad|queimad|fraturad|rox|inchad|cortad|machucad|partid)[oa]s?|marcas (de agress|n[oa] |pelo corpo)[a-z]*)
      - codigo [123]|(esta|estao|segue|ta) na uti|((?<=\d, )|(?<=anos, ))(<wound>|intoxicacao)|((?<=\bfoi )|(?<=\bforam ))(atendid|resgatad)[oa]s?(?=[,.;]| (no local|com vida|consciente))|(colhid|prensad|arremessad|mordid|queimad)[oa]s?(?= (por|pel[oa]|contra|n[oa] (rosto|braco|perna)))
    fate: struck
    of: subject
    yes: [foi baleado, levou quatro tiros, com ferimentos leves]
    no: [a casa foi atingida pelo fogo, com pneus queimados, com o pneu furado]
  treated:
    pattern:
      - socorrid[oa]s?|internad[oa]s?(?! n[oa] <jail>)|hospitalizad[oa]s?|[ei]ntubad[oa]s?|medicad[oa]s?|reanimad[oa]s?|estabilizad[oa]s?|sendo atendid[oa]s?|em estado (grave|gravissimo|critico)
      - (levad|encaminhad|conduzid|transferid|removid|transportad|trazid|atendid|regulad|deslocad)[oa]s?<some_words><care>|(atendid|removid|encaminhad|levad)[oa]s? pel[oa]s? (samu|siate|bombeiros|corpo|socorristas|equipes? d[oe] (samu|siate|resgate))
      - (foi|foram|seguiu|seguiram|parou|pararam|parar|esta|estao|ta|tao|segue|seguem|continua|continuam)( viv[oa]s?)?( de (ambulancia|helicoptero))? (pra|pro|para a|para o|a|ao|na|no) <care>|(foi|foram|seguiu|seguiram|saiu|sairam|(levad|transferid|removid)[oa]s?) de (ambulancia|maca|helicoptero)
      - (deu|deram) entrada|(precisou|precisaram|recebeu|receberam)( de)? (atendimento|socorro|cuidados medicos)|(passa|passou|passaram) por cirurgia
    fate: struck
    of: subject
    yes: [foi levada à UPA, foram internados]
    no: [foi levado à delegacia]
  hit:
    pattern: ((?<=\bfoi )|(?<=\bforam )|(?<=\be )|(?<=\bsao ))atingid[oa]s?(?! (pel[oa]s?|por|na (lateral|traseira)) )
    fate: struck
    of: subject
    needs_person: true
    yes: [três clientes foram atingidos]
    no: [foram atingidos pela chuva]
  strikes:
    pattern: fur(ou|aram)(?= (um|o|ele))|esfaque(ia|iam|ou|aram|ar)|bale(ia|iam|ou|aram|ar)|espanc(a|am|ou|aram|ar)|atropel(a|am|ou|aram|ar)|pass(ou|ar)( com [oa] [a-z]+)? por cima d[aeo]|socorr(e|em|eu|eram)
    fate: struck
    of: object
    needs_person: true
    yes: [esfaqueou o irmão]
    no: [pediu socorro]
  rescuers_take:
    pattern: (samu|siate|bombeiros?|ambulancia|socorristas) (levou|levaram|socorreu|socorreram|encaminhou|encaminharam|transportou|transportaram)|(hospita(l|is)|upa|santa casa)( [a-z]+){0,3} (recebeu|receberam|atendeu|atenderam|internou)
    fate: struck
    of: object
    needs_person: true
    yes: [O Samu levou três pessoas]
    no: [O Samu foi chamado]
  a_wound:
    pattern: (causando|causou|provocando|provocou|resultando|resultou|restando|restaram|deixando|deixou|constatad[oa]s?)(-lhe)?( [a-z]+)? <wound>|levaram( el[ea])? (pra|pro|para a|para o) <care>|lesoes (aparentes|visiveis)|(tiros?|disparos?|balas?|facadas?) (acert|ating|atravess|perfur)[a-z]+ (a|o|as|os) (cabeca|perna|braco|peito|torax|abdomen|costas|ombro|rosto|mao|pe|coxa|barriga|pescoco|vitima)
    fate: struck
    of: someone
    yes: [causando corte no supercílio]
    no: [causando danos]

  arrested:
    pattern:
      - pres[oa]s?(?! (que )?(fugiram|fogem|escapam|escaparam|abriram|cavaram|serraram|fazem|fizeram|se rebel))|detid[oa]s?|capturad[oa]s?(?!-| (por|pelas?) camera)|recapturad[oa]s?|algemad[oa]s?|flagrantead[oa]s?|enjaulad[oa]s?|autuad[oa]s?(?= em flagrante| por (trafico|homicidio|roubo|furto|porte|posse|receptacao|tentativa|crimes?|contrabando))
      - (recebe|recebem|recebeu|receberam|recebendo) (a )?voz de (prisao|apreensao)|se entreg(a|am|ou|aram)|entreg(ou|aram)-se
      - (foi|foram|vai|vao|levad[oa]s?|encaminhad[oa]s?|recolhid[oa]s?|conduzid[oa]s?|esta|estao|estava|ta|tao|seguiu|seguiram|desceu|desceram|internado|acaba|acabam|acabou|acabaram|parar|dormiu|dormiram|a noite|ele|terminou|voltou|segue|seguem|continua|continuam|permanece|permanecem|ficou|ficaram|dorme|dormir|transferid[oa]s?|direto)<when> (para a|para o|pra|pro|a|ao|na|no|numa) <jail>|atras das grades|(foi|foram|saiu|sairam) de camburao|(?<=\bfoi )enquadrad[oa](?= (na|por))|teve o flagrante convertido
      - (teve|tiveram) a prisao( [a-z]+){0,3} (mantida|convertida|ratificada|confirmada)|em cana|(?<=\be )peg[oa]s?|(?<=\bfoi )peg[oa]|(?<=\bforam )peg[oa]s|entregues? (a|aos|para a) (pm|policia(?! cientifica)|policiais|guarda|equipe(?! (medica|d[oe] s))|guarnicao|viatura)|(cai|caem|caiu|cairam|roda|rodam) com|rod(ou|aram)(?=[,.!\n]|$| (com|hoje|hj|ontem|na mao|pra (pm|policia)))|sol nascer quadrado|(saiu|sairam|ganhou|ganharam)( de)? pulseiras? de (prata|aco)|(ta|tao|esta|estao|seguem?) (guardad|recolhid)[oa]s?|(grampead|engaiolad|trancafiad)[oa]s?|(o unico|a unica) autuad[oa]|divide (a )?cela|(saiu|sairam|seguiu|foi)( [a-z]+){0,3} (no camburao|(direto )?para o minipresidio)|troc(ou|aram)( [a-z]+){1,3} pela (cadeia|cela)|(conduzid|levad|encaminhad|peg|apanhad)[oa]s? em flagrante|(virar|passar|passou|passa) (o ano|a noite|o natal|uns dias|o fim de semana) n[oa] <jail>|a disposicao da justica|(foi|foram) autuad[oa]s?(?![^.]{0,60}(administrativ|multa|infrac|excesso|ctb|transito|liberad|habilit|r\$|ambiental|bafometro|embriaguez))
    fate: arrested
    of: subject
    yes: [foram presos, recebeu voz de prisão, foi para a cadeia]
    no: [foi autuado por excesso de velocidade]
  minor_held:
    pattern: apreendid[oa]s?
    fate: arrested
    of: subject
    needs_person: minor
    yes: [Adolescente é apreendido]
    no: [a apreensão]
  arrests:
    pattern:
      - prende(?!-l)|prendem|prendeu|prenderam|prendendo|grampe(ia|ou|aram)|algem(ou|aram)|enjaul(a|ou)|tir(a|ou) de circulacao|detem|deteve|detiveram|(?<!\bquem )(?<!\bpara )(?<!\ba )(?<!\bde )captur(a|am|ou|aram)(?!-)|(consegui[a-z]+|ao|apos|a) (prender|deter|capturar)
      - (?<!\bmandado de )(?<!\bpedido de )(?<!\bpediu a )(?<!\bpela )(?<!\bdecretou a )(?<!\bdecretada a )(?<!\bpede )(?<!\bpedir a )(?<!\bmandados de )(prisao|prisoes|detencao)( em flagrante)? d[eao]s?|voz de prisao (a|ao|aos|as|para|contra)|(?=cumpri)cumpri[a-z]+[^.\n]{0,60} mandados de prisao( [a-z]+)? contra|lev(a|ou)(?=( [a-z]+){1,3} (a|para a) (prisao|cadeia))|autu(a|ou|aram)(?=[^.]{0,40} flagrante)
    fate: arrested
    of: object
    yes: [PM prende dois suspeitos, resultou na prisão de um casal]
    no: [pediu a prisão do suspeito]
  holds_a_minor:
    pattern: apreend(e|em|eu|eram)
    fate: arrested
    of: object
    needs_person: minor
    yes: [PM apreende adolescente]
    no: [a apreensão]
  catches:
    pattern: ((?<=\bpm )|(?<=\bgm )|(?<=policia )|(?<=\bprf )|(?<=civil )|(?<=municipal )|(?<=guarda )|(?<=rotam ))(pegou|catou|levou)(?= (os?|a|um|dois|\d|ele))(?![^.]{0,50}(hospital|upa|casa|abrigo))|(pegaram|cataram)(?= (os?|um|dois|\d|ele))
    fate: arrested
    of: object
    needs_person: true
    yes: [pegaram os 2 suspeitos]
    no: [PM apreende drogas]
  an_arrest:
    pattern:
      - voz de prisao|uso de algemas|entregues? (na|a) \d+[aª]? (sdp|drp|dp)|(ratific|homolog)[a-z]+ (o flagrante|a <unnamed_arrest>)|encaminhamento (a|para a) central de flagrantes|(autor|suspeito|ladrao|agressor)( foi)? contido por|lavr[a-z]+( o| auto de)? (flagrante|apf|prisao)|flagrante( foi)? (lavrado|ratificado)|(rendeu|deu|termin[a-z]+ (em|na|com)|acab[a-z]+ (em|na)) (cadeia|prisao|cana)|a casa caiu|(mantid[oa]|manteve|mantem|converteu( em preventiva)?|efetuou|efetuada) a (<unnamed_arrest>|custodia)|(?<!\bpedido de )prisao em flagrante|audiencia de custodia|(pag(ou|ar|amento de)|arbitrad[oa]) (a )?fianca
      - (cumpri[a-z]+|cumpre)<some_words>mandado de prisao|a prisao (ocorreu|aconteceu|foi (feita|realizada|efetuada))
    fate: arrested
    of: someone
    yes: [Dada voz de prisão, "Foi cumprido ontem mandado de prisão"]
    no: [Há um mandado de prisão em aberto]
  taken_in:
    pattern: ((conduzid|encaminhad|levad|apresentad)[oa]s?,?<some_words>|(foi|foram) parar na |(acabou|acabaram|terminou|terminaram)<when> na |[oa] (levou|levaram|conduziu|encaminhou) (a|para a) )<custody>(?![^.\n]{0,50}(prestar|ouvid|liberad|esclarec|registrar))|((?<=\bfoi )|(?<=\bforam ))conduzid[oa]s?(?=[.,]| (ontem|hoje))
    fate: taken_in
    of: subject
    needs_person: true
    yes: [foram conduzidos à delegacia]
    no: [foi levado à delegacia para prestar depoimento]
  released:
    pattern: (foi|foram|e|sendo|acabou) liberad[oa]s?(?! (pelo iml|para o|ao trafego))|termo circunstanciado|ninguem (foi|acabou) (preso|detido)
    fate: released
    of: someone
    yes: [foi ouvido e liberado]
    no: [o corpo foi liberado pelo IML]
