" Highlighting for .rules files.

if exists("b:current_syntax")
  finish
endif

syntax iskeyword @,48-57,_,-,192-255

syntax keyword rulesmithKeyword always and as by else extends for from if in is match never not or rank then when where whole with within
syntax keyword rulesmithBoolean false true
syntax match rulesmithKeyword /\<\%(each\|pick\)\ze(/
syntax match rulesmithKeyword /\%(^\s\+\|[{;]\s*\)\@<=\%(affinity\|columns\|copies\|decimal\|keep\|only\|patterns\|phase\|repeat\|rolled\|skip\|tier\)\ze\s\+\%(else\>\)\@!\%(\k\|<\)/
syntax match rulesmithKeyword /\%(^\s\+\|[{;]\s*\)\@<=distinct\ze\s*\%($\|[;}#]\)/
syntax match rulesmithKeyword /\<\%(adopted\|local\|mean\|tint\)\ze\s\+\%(\k\|["$]\)/
syntax match rulesmithKeyword /\%(\d\s\+\)\@<=on\>\|\%(\<as\s\+\)\@<=any\>\|\%(\<within\s\+\)\@<=run\>\|\%(\<decimal\s\+\)\@<=\%(point\|comma\)\>/
syntax match rulesmithDeclaration /^\l\+\>/
syntax match rulesmithNumber /\<\d\+\%(\.\d\+\)\?%\?/
syntax match rulesmithOperator /::=\|[-|*]=\|=>\|@/
syntax match rulesmithVariable /\$\k\+/
syntax region rulesmithReference matchgroup=rulesmithRule start=/<\$\?\k\@=\d\@!/ start=/<\ze(/ end=/>/ oneline contains=rulesmithBrackets
syntax region rulesmithBrackets start=/(/ end=/)/ contained oneline contains=rulesmithBrackets,rulesmithKeyword,rulesmithNumber,rulesmithLabel
syntax match rulesmithLabel /\\".\{-}\\"/ contained
syntax match rulesmithEscape /\\./ contained
syntax region rulesmithString start=/"/ skip=/\\./ end=/"/ oneline keepend contains=rulesmithReference,rulesmithEscape
syntax match rulesmithComment /#.*/ contains=@Spell

highlight default link rulesmithBoolean Boolean
highlight default link rulesmithComment Comment
highlight default link rulesmithDeclaration Keyword
highlight default link rulesmithEscape SpecialChar
highlight default link rulesmithKeyword Keyword
highlight default link rulesmithLabel String
highlight default link rulesmithNumber Number
highlight default link rulesmithOperator Operator
highlight default link rulesmithReference Function
highlight default link rulesmithRule Function
highlight default link rulesmithString String
highlight default link rulesmithVariable Identifier

let b:current_syntax = "rulesmith"
