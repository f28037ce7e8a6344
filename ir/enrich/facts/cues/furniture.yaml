# What a page puts among an article's paragraphs. The line goes, if it is no longer than `longest_line`;
# with `opens_list`, so do the headlines under it.
cues:
  more_to_read:
    pattern: (leia|veja|confira|saiba) (tambem|mais|ainda)(?= ?[:\n]|$)|(noticias|materias) relacionadas
    longest_line: 40
    opens_list: true
    yes: ["LEIA TAMBÉM:", Notícias relacionadas]
    no: [Veja mais imagens do acidente]
  link_to_another:
    pattern: (leia|veja|confira|saiba) (tambem|mais|ainda) ?[:|>-]+ ?[^\n]+|relembre ?:[^\n]+
    longest_line: 220
    yes: ["- LEIA MAIS: Criança é atacada por piranha"]
    no: ["Veja também as imagens"]
  caption:
    pattern: (fotos?|imagem|credito) ?:[^\n]*|(foto|imagem) ilustrativa
    longest_line: 260
    yes: ["Material apreendido — Foto: Polícia Militar"]
    no: [A foto mostra o suspeito]
  invitation:
    pattern:
      - (receba|siga|participe|entre|clique|acesse)<some_words>(whatsapp|telegram|instagram|canal|grupos?)
      - (veja|leia) mais noticias|videos? mais assistidos
    longest_line: 160
    yes: [Receba notícias no seu WhatsApp]
    no: [O golpe foi aplicado pelo WhatsApp]
