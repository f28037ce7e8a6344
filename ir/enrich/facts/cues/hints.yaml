# Words that only go with a kind. None settles it, but several together tell an event that is never named,
# as in a message or on the radio. Each new word of a cue counts in full.
# One that `only_adds` fits too many kinds to suggest any, and counts for those that have other support.
cues:
  attack:
    pattern:
      - pipocos?|furos|oitao|sangra[a-z]*|chumbo|azeitonas?|balas?|gatilho|queima-roupa|nuca|rajadas?|estampidos?|projet(il|eis)|perfurac(ao|oes)|emboscada|tocaia|pistoleiros?|matador(es)?|desafetos?
      - faca|facao|peixeira|canivete|machado|foice|enxada|porrete|paulada|punhal|sangue|ensanguentad[oa]s?|vinganca|rixa|ciumes?|desavencas?|covarde|motivacao|autoria|mandante|crime
    kind: attack
    weight: 0.7
    yes: [ouvi uns oito pipocos, por ciúme]
    no: [balada]
  a_death:
    pattern: rabecao|iml|lencol|necroterio|obito|cadaver|criminalistica|nao (resistiu|aguentou)|velorio|sem vida|<died>
    kind: attack acidente_transito afogamento outro
    only_adds: true
    weight: 0.45
    yes: [O rabecão encostou]
    no: [a imobiliária]
  a_rescue:
    pattern: samu|siate|ambulancias?|socorristas|socorrid[oa]s?|[ei]ntubad[oa]|ferid[oa]s?|machuc[a-z]+|upa|uti|pronto[- ](socorro|atendimento)|fratur[a-z]+|escoriacoes|iles[oa]s?
    kind: acidente_transito attack outro
    only_adds: true
    weight: 0.4
    yes: [O Siate levou entubado]
    no: [o samba]
  road:
    pattern:
      - rodovia|pista|acostamento|cruzamento|trevo|rotatoria|curva|(br|pr|prc)[- ]?\d{3}|na [1-4]\d\d(?![,.]\d)|concessionaria|poste|preferencial|semaforo|sinal vermelho|contramao|conversao|mureta|guard-?rail|canteiro
      - motociclistas?|motoqueiros?|motoboys?|motocas?|ciclistas?|pedestres?|animal (solto|na pista)|barranco|valeta|asfalto|cerracao|neblina|guincho|cabine|traseira|lataria|para-brisa|airbag|freios?|frear|freou|desvi(ar|ou|ando)|volante|direcao defensiva|pancada|impacto|perda total|fila de|interditad[oa]|cinto de seguranca|faixa de pedestres?
    kind: acidente_transito
    weight: 0.55
    yes: [na 373, perto do trevo]
    no: [a pistola]
  road_user:
    pattern: caminhoneiros?|condutora?|motoristas?|piloto|<a_vehicle>|<a_model>
    kind: acidente_transito
    weight: 0.25
    yes: [Um Gol e um caminhão]
    no: [o motor]
  hold_up:
    pattern:
      - armad[oa]s?|simulacro|coronhadas?|encapuzad[oa]s?|mascarad[oa]s?|capuz|balaclava|de capacete|amarr(ad[oa]s?|aram|ou)|amordacad[oa]s?|trancad[oa]s?|reag(e|iu|ir)|sob a mira|cilada|com (revolver|faca|arma|pistola)|ficaram com (a|o)|maos? (pra|para) (cima|o alto)|ao alto
      - (mostr|apont|sac|exib|encost|pux)[a-z]+ (uma?|a|o) (arma|faca|revolver|pistola|cano|ferro|berro)|(de posse de|portando|com) uma? (faca|revolver|arma|pistola)|(mand|fiz|fez|obrig)[a-z]*<few_words>(deitar|entregar|abrir|encher|descer|passar)
      - loterica|joalheria|relojoaria|malote|carro-forte|frentistas?|balconistas?|(o|os|do) caixas?(?! d)|perdeu,? (playboy|perdeu)|passa (o|a|tudo)
    kind: roubo
    weight: 0.9
    yes: [dois caras armados, mostraram o cano]
    no: [armadilha]
  taking:
    pattern: lev(aram|ou|am)|carregaram|limparam|arranc(ou|aram)|tom(ou|aram|ar) (o |a )?(celular|bolsa|moto|carro|aparelho|dinheiro)|pux(ou|aram) (o|a)|bandid[oa]s?|bando|quadrilha|meliantes?|vagabundos?|esvazi(ou|aram)
    kind: furto roubo
    weight: 0.7
    yes: [limparam o barracão]
    no: [limpeza]
  unseen_thief:
    pattern:
      - somem|sumiram|receptacao|(cort|pul|estour|quebr|forc|serr)[a-z]+ (a|o|as|os) (cerca|muro|telhado|grade|porta|portao|corrente|tela)s?|pelo (telhado|forro)|estacion(ei|ou|ad[oa])|entraram|invadiram|invadid[oa]|alarme|cadeados?|pe de cabra
      - (percebeu|notou|constatou|percebeu-se)<few_words>(falta|sumico|levad[oa]s?|nao estava)|(nao|n) (estava|tava|se encontrava) mais|revir[a-z]+|fiacao|fios|cobre|hidrometros?|nao havia ninguem|saque(ad[oa]s?|iam|aram)|recompensa|oferecer|ferro-velho|carnea[a-z]+|mao leve|sorrateir[a-z]+
    kind: furto
    weight: 0.9
    yes: [Novilhas somem de fazenda, às 6h não tava mais]
    no: [o idoso sumiu]
  drugs:
    pattern: erva|verdinha|baseados?|prensado|tabletes?|tijolos?|buchas?|pinos?|papelotes?|porcoes|involucros?|eppendorfs?|fardos|moco|fundo falso|mula|biqueira|usuarios?|ilicitos?|dinheiro trocado|notas trocadas|estufa|(quilos?|kg|toneladas?) d[ae]
    kind: apreensao_drogas
    weight: 0.7
    yes: [tabletes de erva]
    no: [o tablado]
  arms:
    pattern: armas?|armamentos?|arsenal|revolver(es)?|pistolas?|espingardas?|fuzi(l|s)|rifles?|carabinas?|garruchas?|munic(ao|oes)|glock|oitao|calibres?|(numeracao )?(raspada|suprimida)|cartuchos|pentes?|carregadores|silenciadores|sem registro|municiad[oa]|polvora|na cintura
    kind: apreensao_armas
    weight: 0.6
    yes: [calibre 38]
    no: [armário]
  a_stop:
    pattern: rotam|bpfron|prf|bprv|abord(ou|aram|ad[oa]s?|agem)|fiscalizacao|bloqueio|vistoria(d[oa])?|revista(d[oa])?|escond[a-z]+|abarrotad[oa]|rechead[oa]|entupid[oa]|lotad[oa] de|ordem de parada|<seized>
    kind: apreensao_drogas contrabando apreensao_armas
    only_adds: true
    weight: 0.4
    yes: [A Rotam abordou]
    no: [a rota]
  border:
    pattern: receita( federal)?(?! medica)|aduana|(do|da) (paraguai|argentina)|(origem|procedencia) estrangeira|sem nota|macos|cigarros?|vapes?|pods|iphones?|importad[oa]s|vinhos|espumantes|garrafas|argentin[oa]s|impostos?|tributos|ponte da amizade|porto clandestino|batedor
    kind: contrabando
    weight: 0.7
    yes: [8 mil vapes do Paraguai]
    no: [receita médica]
  fire:
    pattern: chamas|labaredas|rescaldo|fumaca|fumaceira|curto([- ]circuito)?|litros de agua|queimaduras|queim(a|ou|aram|ando|ad[oa]s?)|cinzas|(?<!\bde )fogo|fogareu|brasas?|faiscas?|extintor(es)?|mangueiras?|caminh(ao|oes)-pipa|bombeiros?|ardeu|fuligem|perd(e|eu|em|eram) tudo
    kind: incendio
    weight: 0.7
    yes: [fizeram o rescaldo]
    no: [chamaram a PM]
  water:
    pattern: rio|represa|lago|lagoa|mar|praia|prainha|acude|cachoeira|piscina|cava|alagado|agua|aguas|margem|boi(a|ando|ou)|colete|pesca(r|va|vam|ria|dor|dores)|banhistas?|se refrescar|tomar banho|mergulh[a-z]+|areia|desacordad[oa]|massagem|reanima[a-z]+|profundidade|superficie|emergiu|a tona|ondas?|caimbra
    kind: afogamento
    weight: 0.5
    yes: [foi se refrescar na represa]
    no: [marido]
  at_home:
    pattern:
      - medidas? protetivas?|delegacia da mulher|carcere privado|briga de casal|agressor|valentao|machao|patroa|amasi[oa]|convivente|companheir[oa]|marido|ex-[a-z]+|ciumes?|botao do panico|abrigo|olho roxo|hematomas?|puxoes|empurroes|ofensas|xing[a-z]+|representar
    kind: violencia_domestica
    weight: 0.5
    yes: [pediu medida protetiva]
    no: [medida provisória]
  sexual:
    pattern: abusos?|nucria|conselho tutelar|vulneravel|aliciar?|aliciamento|nudes?|fotos intimas|nua|pelado|tarado|passou a mao|toc(ou|ava|ar) (n?as?|em)|beij(ar|ou|o) a forca|a forca|seios|nadegas|genita(l|is|lia)|consentimento|dopad[oa]|escuta especializada|sexo|sexua(l|is)
    kind: crime_sexual
    weight: 0.8
    yes: [o tarado passou a mão]
    no: [a sexta]
  deceit:
    pattern:
      - pix|boletos?|deposit(o|os|ou|ei)|transferencias?|transferi(u)?|senhas?|link|numero novo|whats(app)?|zap|olx|marketplace|anuncio|emprestimos?|fals[oa]s?|fake|clon[a-z]+|laranjas?|bloque(ou|ado|ada)|achando q(ue)?|acredit(ou|ando)|pensando q(ue)?
      - espertalh(ao|oes)|vigaristas?|cartao|central|picaretas?|171|labia|conversa|mentira|enrol[a-z]+|calote|pediu dinheiro|prometi[a-z]+|prometeu|se diz(ia|endo)|dizendo ser|economias|maquininha|taxas?
    kind: golpe
    weight: 0.7
    yes: [pediu dinheiro de um número novo]
    no: [o pixel]
  missing:
    pattern:
      - sumiu|sumid[oa]s?|paradeiro|(familia|familiares|mae|pai|pais|amigos) (procura|procuram|busca|buscam|pede ajuda|pedem ajuda)|nao (voltou|retornou|apareceu|chegou|atende)|vestia|trajava|(tava|estava) de (jaqueta|camis|blusa|bermuda|calca|moletom|vestido)[a-z]*
      - alguem viu|quem (viu|vir|souber|tiver informac[a-z]+)|qualquer informacao|ate agora (nada|nd)|(da|na) caixa( postal)?|desligado|remedios? controlados?|alzheimer|saiu (de casa|<weekday>|ontem|para|pra)|ultimo contato|angustia|buscas|procura-se|sicride
    kind: desaparecimento
    weight: 0.8
    yes: [Família procura idoso, alguém viu meu irmão]
    no: [Polícia procura ladrão]
