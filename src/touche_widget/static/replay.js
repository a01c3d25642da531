"use strict";(()=>{var Et=globalThis,Gt=t=>t,dt=Et.trustedTypes,Wt=dt?dt.createPolicy("lit-html",{createHTML:t=>t}):void 0,jt="$lit$",C=`lit$${Math.random().toFixed(9).slice(2)}$`,Ht="?"+C,Xe=`<${Ht}>`,q=document,nt=()=>q.createComment(""),rt=t=>t===null||typeof t!="object"&&typeof t!="function",Nt=Array.isArray,wt=t=>Nt(t)||typeof t?.[Symbol.iterator]=="function",Bt=`[ 	
\f\r]`,st=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Yt=/-->/g,vt=/>/g,L=RegExp(`>|${Bt}(?:([^\\s"'>=/]+)(${Bt}*=${Bt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Zt=/'/g,Jt=/"/g,te=/^(?:script|style|textarea|title)$/i,It=t=>(e,...s)=>({_$litType$:t,strings:e,values:s}),d=It(1),$=It(2),ws=It(3),x=Symbol.for("lit-noChange"),c=Symbol.for("lit-nothing"),Xt=new WeakMap,z=q.createTreeWalker(q,129);function ee(t,e){if(!Nt(t)||!t.hasOwnProperty("raw"))throw Error("invalid template strings array");return Wt!==void 0?Wt.createHTML(e):e}var se=(t,e)=>{let s=t.length-1,n=[],r,o=e===2?"<svg>":e===3?"<math>":"",a=st;for(let l=0;l<s;l++){let i=t[l],p,h,u=-1,f=0;for(;f<i.length&&(a.lastIndex=f,h=a.exec(i),h!==null);)f=a.lastIndex,a===st?h[1]==="!--"?a=Yt:h[1]!==void 0?a=vt:h[2]!==void 0?(te.test(h[2])&&(r=RegExp("</"+h[2],"g")),a=L):h[3]!==void 0&&(a=L):a===L?h[0]===">"?(a=r??st,u=-1):h[1]===void 0?u=-2:(u=a.lastIndex-h[2].length,p=h[1],a=h[3]===void 0?L:h[3]==='"'?Jt:Zt):a===Jt||a===Zt?a=L:a===Yt||a===vt?a=st:(a=L,r=void 0);let g=a===L&&t[l+1].startsWith("/>")?" ":"";o+=a===st?i+Xe:u>=0?(n.push(p),i.slice(0,u)+jt+i.slice(u)+C+g):i+C+(u===-2?l:g)}return[ee(t,o+(t[s]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),n]},ot=class t{constructor({strings:e,_$litType$:s},n){let r;this.parts=[];let o=0,a=0,l=e.length-1,i=this.parts,[p,h]=se(e,s);if(this.el=t.createElement(p,n),z.currentNode=this.el.content,s===2||s===3){let u=this.el.content.firstChild;u.replaceWith(...u.childNodes)}for(;(r=z.nextNode())!==null&&i.length<l;){if(r.nodeType===1){if(r.hasAttributes())for(let u of r.getAttributeNames())if(u.endsWith(jt)){let f=h[a++],g=r.getAttribute(u).split(C),_=/([.?@])?(.*)/.exec(f);i.push({type:1,index:o,name:_[2],strings:g,ctor:_[1]==="."?ht:_[1]==="?"?mt:_[1]==="@"?$t:V}),r.removeAttribute(u)}else u.startsWith(C)&&(i.push({type:6,index:o}),r.removeAttribute(u));if(te.test(r.tagName)){let u=r.textContent.split(C),f=u.length-1;if(f>0){r.textContent=dt?dt.emptyScript:"";for(let g=0;g<f;g++)r.append(u[g],nt()),z.nextNode(),i.push({type:2,index:++o});r.append(u[f],nt())}}}else if(r.nodeType===8)if(r.data===Ht)i.push({type:2,index:o});else{let u=-1;for(;(u=r.data.indexOf(C,u+1))!==-1;)i.push({type:7,index:o}),u+=C.length-1}o++}}static createElement(e,s){let n=q.createElement("template");return n.innerHTML=e,n}};function F(t,e,s=t,n){if(e===x)return e;let r=n!==void 0?s._$Co?.[n]:s._$Cl,o=rt(e)?void 0:e._$litDirective$;return r?.constructor!==o&&(r?._$AO?.(!1),o===void 0?r=void 0:(r=new o(t),r._$AT(t,s,n)),n!==void 0?(s._$Co??=[])[n]=r:s._$Cl=r),r!==void 0&&(e=F(t,r._$AS(t,e.values),r,n)),e}var ut=class{constructor(e,s){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=s}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:s},parts:n}=this._$AD,r=(e?.creationScope??q).importNode(s,!0);z.currentNode=r;let o=z.nextNode(),a=0,l=0,i=n[0];for(;i!==void 0;){if(a===i.index){let p;i.type===2?p=new Y(o,o.nextSibling,this,e):i.type===1?p=new i.ctor(o,i.name,i.strings,this,e):i.type===6&&(p=new ft(o,this,e)),this._$AV.push(p),i=n[++l]}a!==i?.index&&(o=z.nextNode(),a++)}return z.currentNode=q,r}p(e){let s=0;for(let n of this._$AV)n!==void 0&&(n.strings!==void 0?(n._$AI(e,n,s),s+=n.strings.length-2):n._$AI(e[s])),s++}},Y=class t{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,s,n,r){this.type=2,this._$AH=c,this._$AN=void 0,this._$AA=e,this._$AB=s,this._$AM=n,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,s=this._$AM;return s!==void 0&&e?.nodeType===11&&(e=s.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,s=this){e=F(this,e,s),rt(e)?e===c||e==null||e===""?(this._$AH!==c&&this._$AR(),this._$AH=c):e!==this._$AH&&e!==x&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):wt(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==c&&rt(this._$AH)?this._$AA.nextSibling.data=e:this.T(q.createTextNode(e)),this._$AH=e}$(e){let{values:s,_$litType$:n}=e,r=typeof n=="number"?this._$AC(e):(n.el===void 0&&(n.el=ot.createElement(ee(n.h,n.h[0]),this.options)),n);if(this._$AH?._$AD===r)this._$AH.p(s);else{let o=new ut(r,this),a=o.u(this.options);o.p(s),this.T(a),this._$AH=o}}_$AC(e){let s=Xt.get(e.strings);return s===void 0&&Xt.set(e.strings,s=new ot(e)),s}k(e){Nt(this._$AH)||(this._$AH=[],this._$AR());let s=this._$AH,n,r=0;for(let o of e)r===s.length?s.push(n=new t(this.O(nt()),this.O(nt()),this,this.options)):n=s[r],n._$AI(o),r++;r<s.length&&(this._$AR(n&&n._$AB.nextSibling,r),s.length=r)}_$AR(e=this._$AA.nextSibling,s){for(this._$AP?.(!1,!0,s);e!==this._$AB;){let n=Gt(e).nextSibling;Gt(e).remove(),e=n}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},V=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,s,n,r,o){this.type=1,this._$AH=c,this._$AN=void 0,this.element=e,this.name=s,this._$AM=r,this.options=o,n.length>2||n[0]!==""||n[1]!==""?(this._$AH=Array(n.length-1).fill(new String),this.strings=n):this._$AH=c}_$AI(e,s=this,n,r){let o=this.strings,a=!1;if(o===void 0)e=F(this,e,s,0),a=!rt(e)||e!==this._$AH&&e!==x,a&&(this._$AH=e);else{let l=e,i,p;for(e=o[0],i=0;i<o.length-1;i++)p=F(this,l[n+i],s,i),p===x&&(p=this._$AH[i]),a||=!rt(p)||p!==this._$AH[i],p===c?e=c:e!==c&&(e+=(p??"")+o[i+1]),this._$AH[i]=p}a&&!r&&this.j(e)}j(e){e===c?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},ht=class extends V{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===c?void 0:e}},mt=class extends V{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==c)}},$t=class extends V{constructor(e,s,n,r,o){super(e,s,n,r,o),this.type=5}_$AI(e,s=this){if((e=F(this,e,s,0)??c)===x)return;let n=this._$AH,r=e===c&&n!==c||e.capture!==n.capture||e.once!==n.once||e.passive!==n.passive,o=e!==c&&(n===c||r);r&&this.element.removeEventListener(this.name,this,n),o&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},ft=class{constructor(e,s,n){this.element=e,this.type=6,this._$AN=void 0,this._$AM=s,this.options=n}get _$AU(){return this._$AM._$AU}_$AI(e){F(this,e)}},ne={M:jt,P:C,A:Ht,C:1,L:se,R:ut,D:wt,V:F,I:Y,H:V,N:mt,U:$t,B:ht,F:ft},we=Et.litHtmlPolyfillSupport;we?.(ot,Y),(Et.litHtmlVersions??=[]).push("3.3.3");var re=(t,e,s)=>{let n=s?.renderBefore??e,r=n._$litPart$;if(r===void 0){let o=s?.renderBefore??null;n._$litPart$=r=new Y(e.insertBefore(nt(),o),o,void 0,s??{})}return r._$AI(t),r};var B={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},j=t=>(...e)=>({_$litDirective$:t,values:e}),M=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,s,n){this._$Ct=e,this._$AM=s,this._$Ci=n}_$AS(e,s){return this.update(e,s)}update(e,s){return this.render(...s)}};var{I:ts}=ne,oe=t=>t;var ie=t=>t.strings===void 0,ae=()=>document.createComment(""),v=(t,e,s)=>{let n=t._$AA.parentNode,r=e===void 0?t._$AB:e._$AA;if(s===void 0){let o=n.insertBefore(ae(),r),a=n.insertBefore(ae(),r);s=new ts(o,a,t,t.options)}else{let o=s._$AB.nextSibling,a=s._$AM,l=a!==t;if(l){let i;s._$AQ?.(t),s._$AM=t,s._$AP!==void 0&&(i=t._$AU)!==a._$AU&&s._$AP(i)}if(o!==r||l){let i=s._$AA;for(;i!==o;){let p=oe(i).nextSibling;oe(n).insertBefore(i,r),i=p}}}return s},H=(t,e,s=t)=>(t._$AI(e,s),t),es={},Z=(t,e=es)=>t._$AH=e,le=t=>t._$AH,gt=t=>{t._$AR(),t._$AA.remove()};var J=j(class extends M{constructor(t){if(super(t),t.type!==B.PROPERTY&&t.type!==B.ATTRIBUTE&&t.type!==B.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!ie(t))throw Error("`live` bindings can only contain a single expression")}render(t){return t}update(t,[e]){if(e===x||e===c)return e;let s=t.element,n=t.name;if(t.type===B.PROPERTY){if(e===s[n])return x}else if(t.type===B.BOOLEAN_ATTRIBUTE){if(!!e===s.hasAttribute(n))return x}else if(t.type===B.ATTRIBUTE&&s.getAttribute(n)===e+"")return x;return Z(t),e}});function N(t,e){return{x:(t.columns.indexOf(e.replace(/\d+/,""))+.5)*60,y:(Number(e.replace(/\D+/,""))-.5)*60}}function Pt(t,e){let{x:s,y:n}=N(t,e);return`translate(${s} ${n})`}function Ot(t,{x:e,y:s}){let[n,r]=[Math.floor(s/60),Math.floor(e/60)];return t.squares.find(o=>o.row===n&&o.column===r)?.name}var ss={H:"x",V:"y",A:"rr---xy"};function yt(t,e,s){return t.replace(/([A-Z])([^A-Z]+)/g,(n,r,o)=>{let a=ss[r]??"xy",l=o.match(/-?[\d.]+/g)?.map((i,p)=>{let h=a[p%a.length],u=h==="x"?e.x:h==="y"?e.y:0;return h==="-"?i:(Number(i)*s+u).toFixed(2)});return r+l?.join(" ")})}var _t=["","red","blue","green"],ns={undo:"M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",redo:"m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",menu:"M4 6h16M4 12h16M4 18h16",close:"M6 6l12 12M18 6 6 18",first:"M6 5v14M18 5l-7 7 7 7",back:"m15 5-7 7 7 7",forward:"m9 5 7 7-7 7",last:"M18 5v14M6 5l7 7-7 7",play:"M7 4v16l13-8Z",pause:"M8 5v14M16 5v14",promote:"M5 4h14M12 21V9M6 14l6-6 6 6",delete:"M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",leave_projector:"M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6"};function m(t,e,s,{icon:n,enabled:r=!0,pressed:o,main:a,text:l=t.say(e)}={}){return d`<button type="button" class="t-button" data-action=${e} ?data-main=${a} ?data-icon=${n}
    aria-disabled=${r?c:"true"} aria-pressed=${o??c}
    aria-label=${n?l:c} title=${n?l:c}
    @click=${i=>r&&s(i)}
    >${n?d`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${ns[e]} /></svg>`:l}</button>`}function b(t){return e=>e.detail>1||t()}function S(t,e,s,n,r,o=!1){return d`<label class="t-field"><span class=${o?"t-spoken":""}>${t}</span>
    <select name=${e} @change=${({target:l})=>{let i=l.value;l.value=s,r(i)}}>
      ${n.map(([l,i])=>d`<option value=${l} .selected=${J(l===s)}>${i}</option>`)}
    </select></label>`}function xt(t,e,s,n){return d`<label class="t-field t-speed"><span>${t.say("speed")}</span>
    <input type="range" name="speed" min="1" max=${s} .value=${String(e)}
      @input=${r=>n(Number(r.target.value))}></label>`}function I(t,e,s,n,{tools:r,close:o=()=>t.setOption("panel",null)}={}){return d`<div class="t-panel t-${e}" role="group" aria-label=${s}>
    <div class="t-heading">
      <strong>${s}</strong>${r}${o?m(t,"close",o,{icon:!0}):c}
    </div>
    ${n}
  </div>`}function Q(t,e){return d`<svg class="t-glyph" viewBox="-54 -54 108 108" aria-hidden="true"><path d=${t.frame.paths[e]} /></svg>`}function X(t,e,{x:s=0,y:n=0,scale:r=1,crowned:o=!1}={}){let a=(l,i,p)=>yt(t.frame.paths[l],{x:s,y:n+i*r},p*r);return $`<g class="t-pawn" data-color=${e}>
    <circle class="t-pawn-edge" cx=${s} cy=${n+3*r} r=${50*r} />
    <circle class="t-pawn-top" cx=${s} cy=${n-2*r} r=${46*r} />
    ${o?$`<path class="t-crown" d=${a("crown",-5,.8)} />`:c}
    <path class="t-emblem" d=${o?a(e,7,.3):a(e,-2,.54)} />
  </g>`}function k(t,e){return d`<svg class="t-pawn-icon" viewBox="-54 -52 108 108" aria-hidden="true">${X(t,e)}</svg>`}function P(t,e="done"){let[s,n]=[0,1].map(r=>Math.max(...t.map(o=>o[r]))+1);return d`<svg class="t-shape" data-stand=${e} viewBox="0 0 ${n} ${s}" aria-hidden="true"
    style="--t-wide: ${n}; --t-high: ${s}">
    ${t.map(([r,o])=>$`<circle cx=${o+.5} cy=${r+.5} r=".4" />`)}</svg>`}function O(t){let[e,s]=t==="JK"?["","joker"]:[t.slice(0,-1),t.slice(-1)];return{rank:e,suit:s,ink:s==="joker"?"joker":"HD".includes(s)?"red":"black"}}function R(t,e){let{rank:s,suit:n}=O(e);return s?t.say("card_name",{rank:t.frame.words[`rank_${s}`]??s,suit:t.say(`suit_${n}`)}):t.say("joker")}function Rt(t,e,s=R(t,e)){let{rank:n,suit:r,ink:o}=O(e);return d`<span class="t-small-card" data-ink=${o} role="img" aria-label=${s} title=${s}
    >${n}${Q(t,r)}</span>`}var ce=[2e3,1e3,500,200,50];function pe(t){let{scene:e,ui:s}=t,n=s.playing&&e.botToMove?`${e.revision}/${s.speed}`:"";t.schedule("bots",n,ce[s.speed-1],()=>t.send({type:"bots"}))}function de(t){let{ui:e,scene:s}=t,n=()=>t.send({type:"bots"});return s.botsOnly?d`<div class="t-row">
    ${m(t,e.playing?"pause":"play",()=>t.update({playing:!e.playing}),{main:!0})}
    ${m(t,"step",n,{enabled:!e.playing})}
    ${xt(t,e.speed,ce.length,r=>t.update({speed:r}))}
  </div>`:m(t,"play",n,{main:!0,text:t.say("let_bots_move")})}function at(t,e){let s=n=>()=>queueMicrotask(()=>t.update({preview:n}));return{on:s(e),off:s([])}}function rs(t,e,s){let n=e.map(p=>({name:p,...N(t.frame,p)})),[r,o]=[n.map(({x:p})=>p),n.map(({y:p})=>p)],[a,l]=[Math.min(...r)-38,Math.min(...o)-38],i=s.flatMap(p=>p.squares);return d`<svg viewBox="${a} ${l} ${Math.max(...r)+38-a} ${Math.max(...o)+38-l}" aria-hidden="true">
    ${n.map(({name:p,x:h,y:u})=>$`<circle cx=${h} cy=${u} r="20" ?data-taken=${i.includes(p)} />`)}
    ${s.map(({outline:p})=>$`<path d=${p} />`)}</svg>`}function ue(t,{options:e,side:s,more:n}){let r=[...new Set(e.flat().flatMap(o=>o.squares))];return d`<div class="t-choice" role="group" aria-label=${t.say("choose_crowning")} data-color=${s}>
    <div class="t-heading"><strong>${t.say("choose_crowning")}</strong>
      ${m(t,"cancel",()=>t.send({type:"undo"}))}</div>
    <div class="t-options">${e.map((o,a)=>{let{on:l,off:i}=at(t,o.map(p=>p.outline));return d`<button type="button" class="t-button" data-choice=${a} @pointerenter=${l} @focus=${l}
        @pointerleave=${i} @click=${b(()=>t.send({type:"choose",option:a}))}>
        ${rs(t,r,o)}<span>${o.map(p=>p.squares.join(" ")).join(" + ")}</span>
      </button>`})}</div>
    ${n?d`<p class="t-help">${t.say("more_crownings")}</p>`:c}
  </div>`}function Dt(t,e,s){let{hand:n,choice:r,panel:o}=t.scene,a=n?.cards[e];if(!a||!n.playable||r||o==="editor")return;if(t.ui.picked===e){t.update({picked:null,note:null});return}let l=a.dead?"dead_card":a.targets.length>2?"pick_any_square":"pick_square",i=t.say(l,{card:R(t,a.card),squares:a.targets.join(` ${t.say("or")} `)}),p=s?a.targets[0]??null:null;t.update({picked:e,picking:!1,hover:p,note:{text:i,tone:a.dead?"warning":"plain"}}),s&&a.swap?t.focus(`[data-swap="${a.card}"]`):s&&a.targets.length&&t.focus(`[data-square="${a.targets[0]}"]`)}function he({scene:t}){return!!(!t.botToMove&&(t.hand||t.curtain&&t.showHands!=="private"))}function Ut(t){if(!he(t)||t.scene.autoCall)return;let e=!t.ui.called;t.update({called:e,note:e?{text:t.say("called"),tone:"good"}:null})}function os(t,e,{card:s,dead:n,swap:r},o){let{rank:a,suit:l,ink:i}=O(s),p=R(t,s);return d`<div class="t-slot">
    <button type="button" class="t-card" data-card=${s} data-ink=${i} ?data-dead=${n}
      ?data-hinted=${t.scene.hint?.card===s} aria-pressed=${t.ui.picked===o}
      aria-disabled=${e.playable?c:"true"} aria-label=${n?`${p}, ${t.say("dead")}`:p}
      @click=${h=>h.detail>1||Dt(t,o,h.detail===0)}>
      <span class="t-rank">${a||t.say("joker")}</span>${Q(t,l)}
      ${n?d`<span class="t-dead">${t.say("dead")}</span>`:c}
    </button>
    ${r?d`<button type="button" class="t-button t-swap" data-action="swap" data-swap=${s}
            aria-label=${t.say("swap_card",{card:p})}
            @click=${b(()=>t.send({type:"move",move:`swap ${s}`}))}>${t.say("swap")}</button>`:c}
  </div>`}function as(t,e){let{scene:s}=t,n=t.say("hand_of",{name:s.seats?.[e.seat].name??""}),r=s.mode==="game"&&(s.projector||s.showHands==="private");return d`
    ${s.freePlay?d`<p class="t-help">${t.say("free_play")}</p>`:d`<div class="t-hand-title"><span>${n}</span>
            ${r?m(t,"hide_hand",()=>t.send({type:"curtain",closed:!0})):c}</div>
          <div class="t-hand" role="group" aria-label=${n} data-color=${s.seats?.[e.seat].side??""}>
            ${e.cards.map((o,a)=>os(t,e,o,a))}</div>`}
    ${e.forced.map(o=>m(t,o==="pass"?"pass":"swap",b(()=>t.send({type:"move",move:o})),{main:!0}))}`}function is(t,e){let s=b(()=>t.send({type:"curtain",closed:!1}));return d`<div class="t-hand t-curtain">
    ${Array.from({length:5},()=>d`<div class="t-card" data-back></div>`)}
    ${e?m(t,"show_hand",s,{main:!0,text:t.say("show_hand_of",{name:e})}):c}
  </div>`}function ls(t){return d`<button type="button" class="t-call" data-action="touche" title=${t.say("call_help")}
    aria-pressed=${t.ui.called} aria-disabled=${he(t)?c:"true"} aria-keyshortcuts="T"
    @click=${b(()=>Ut(t))}>
    <strong>${t.say("call")}</strong><small>${t.say(t.ui.called?"called":"call_help")}</small></button>`}function cs(t,{winner:e,text:s}){return d`<div class="t-result" data-color=${e??c}>
    ${e?k(t,e):c}<strong>${s}</strong>
    ${t.scene.mode==="game"?d`<div class="t-row">
            ${m(t,"next_round",b(()=>t.send({type:"next_round"})),{main:!0})}
            ${ps(t)}</div>`:c}
  </div>`}function ps(t){let e=t.scene.nextLevel;return e?m(t,"next_level",b(()=>t.send({type:"next_round",level:e}))):c}function me(t){let{scene:e}=t;if(e.result)return cs(t,e.result);if(e.choice)return ue(t,e.choice);let s=e.mode!=="replay"&&!e.autoCall&&!e.botsOnly&&!e.botToMove,n=e.hand&&!e.freePlay&&s;return d`<div class="t-play">
    ${e.hand?as(t,e.hand):e.freePlay?c:is(t,e.curtain)}
    ${n?d`<p class="t-help">${t.say("how_to_move")}</p>`:c}
    ${s?ls(t):c} ${e.botToMove?de(t):c}
  </div>`}function w({scene:t,ui:e}){return!e.picking&&(t.mode==="pad"||t.panel==="editor"&&e.brush!=="crown")}function K({scene:t,ui:e}){let{hand:s}=t;return!s||t.choice||t.panel==="editor"||e.picking?[]:t.freePlay?s.captures:e.picked===null?s.direct:s.cards[e.picked].targets}function bt(t,e){let{scene:s,ui:n}=t;return!n.called&&!s.autoCall&&!!s.hand?.captures.includes(e)&&K(t).includes(e)}function Lt({frame:t,scene:e,ui:s},n){let r=e.mode==="pad"?"red":s.brush,o=_t[Number(e.pawns[t.squares.findIndex(({name:a})=>a===n)])];return r==="erase"||r===o?null:r}function At(t,e){let{scene:s,ui:n}=t;if(!(s.mode==="replay"||s.choice)){if(n.picking)t.send({type:"select",square:e});else if(w(t))t.send({type:"paint",side:Lt(t,e),squares:[e]});else if(s.panel==="editor")t.update({crownAt:e});else if(!s.replying){let r=n.picked===null?null:s.hand?.cards[n.picked].card;t.send({type:"move",square:e,card:r,call:n.called})}}}async function ds(t,e){let s=e.files?.[0];s&&(E(t),s.size>t.frame.largestFile?t.update({note:{text:t.say("file_too_large"),tone:"error"}}):t.send({type:"open",name:s.name},[await s.arrayBuffer()]))}function $e(t){let{scene:e,frame:s}=t,n=(l,i,p)=>m(t,l,()=>{E(t),i()},{pressed:p}),r=l=>n(l,()=>t.setOption("panel",e.panel===l?null:l),e.panel===l),o=()=>t.root.querySelector("[type=file]")?.click(),a=e.mode==="game";return d`<div class="t-menu">
    ${a?d`${m(t,"new_game",()=>it(t,"new"))}
          ${n("save",()=>t.send({type:"save"}))} ${m(t,"open",o)}
          <input type="file" accept=".json,application/json" hidden
            @change=${l=>ds(t,l.target)}>
          ${n("export",()=>t.send({type:"export"}))}
          <hr>${["moves","editor","analysis"].map(r)}
          ${n("threats",()=>t.setOption("threats",!e.threats),!!e.threats)}<hr>`:c}
    ${e.mode==="puzzle"?c:n("pick_squares",()=>t.update({picking:!t.ui.picking}),t.ui.picking)}
    ${e.drawings?.length?n("clear_drawings",()=>t.send({type:"clear_drawings"})):c}
    ${n("projector",()=>t.projector.toggle(),!!e.projector)}
    ${S(t.say("language"),"language",s.language,Object.entries(s.languages),l=>t.setOption("language",l))}
  </div>`}function qt(t){return{level:String(t.level??""),showHands:t.showHands??"turn",autoCall:!!t.autoCall,freePlay:!!t.freePlay,seats:(t.seats??[]).map(({given:e,bot:s})=>({name:e,bot:s}))}}function lt(t,e,s){t.update({draft:{...e,...s}})}function zt(t,e,s){return s.map(n=>[n,t.say(e+n)])}function us(t,e,s){let n=e.seats[s],r=t.say("seat_n",{n:s+1}),o=l=>lt(t,e,{seats:e.seats.with(s,{...n,...l})}),a=[...t.scene.bots??[],...t.scene.seats?.[s]?.bot==="custom"?["custom"]:[]];return d`<div class="t-row">
    ${k(t,t.frame.seating[e.seats.length][s])}
    <input type="text" name="name${s}" maxlength="40" aria-label="${r}: ${t.say("name")}"
      placeholder=${t.say("name")} .value=${J(n.name)}
      @input=${l=>o({name:l.target.value})}>
    ${S(`${r}: ${t.say("played_by")}`,`bot${s}`,n.bot,[["",t.say("person")],...zt(t,"bot_",a)],l=>o({bot:l}),!0)}
  </div>`}function fe(t){let{frame:e,scene:s}=t,n=t.ui.draft??qt(s),r=Object.keys(e.seating).map(p=>[p,p]),o=zt(t,"level_",e.levels);s.level===null&&o.unshift(["",t.say("own_goal")]);let a=p=>lt(t,n,{seats:Array.from({length:Number(p)},(h,u)=>n.seats[u]??{name:"",bot:""})}),l=(p,h)=>d`<label class="t-field"><input type="checkbox" name=${p} .checked=${n[p]}
    @change=${()=>lt(t,n,{[p]:!n[p]})}><span>${t.say(h)}</span></label>`,i=()=>{E(t),t.focus(),t.send({type:"new_game",...n,level:n.level||null})};return d`<div class="t-form">
    <div class="t-row">
      ${S(t.say("players"),"players",String(n.seats.length),r,a)}
      ${S(t.say("level"),"level",n.level,o,p=>lt(t,n,{level:p}))}
    </div>
    ${n.seats.map((p,h)=>us(t,n,h))}
    ${S(t.say("hands"),"hands",n.showHands,zt(t,"hands_",["turn","all","private"]),p=>lt(t,n,{showHands:p}))}
    <div class="t-row">${l("autoCall","auto_call")} ${l("freePlay","free_play_option")}</div>
    <p class="t-help">${t.say("replaces_game")}</p>
    ${m(t,"start",i,{main:!0})}
  </div>`}function ge(t,e){return d`<div class="t-gallery" data-color="red">${t.map(({name:s,orientations:n})=>d`<div>
      <span class="t-row t-shapes">${e(n).map(r=>P(r))}</span>${s}</div>`)}</div>`}function hs(t,e){let s=t.scene.ownShapes;return s?.length?[t.say("own_goal_rule"),ge(s,n=>n)]:[e,ge(t.frame.shapes,n=>n.filter((r,o)=>o===0||o===n.length/2))]}function ye(t){return d`<div class="t-rules">${t.frame.rules.map(({title:e,text:s,shapes:n})=>d`<strong>${e}</strong><div>${n?hs(t,s):s}</div>`)}</div>`}var _e={menu:{title:"menu",content:$e},rules:{title:"rules",content:ye},new:{title:"new_game",content:fe}};function it(t,e){t.update({dialog:e,draft:e==="new"?qt(t.scene):null}),t.focus()}function E(t){let e=t.ui.dialog==="rules"?"rules":"menu";t.update({dialog:null}),t.focus(`[data-action="${e}"]`)}function xe(t){let e=t.ui.dialog;if(!e)return c;let s=t.say(_e[e].title);return d`<div class="t-backdrop" data-dialog=${e} @click=${r=>r.target===r.currentTarget&&r.detail<=1&&E(t)}>
    <div class="t-dialog" role="dialog" aria-label=${s} tabindex="0">
      <div class="t-heading"><strong>${s}</strong>${m(t,"close",()=>E(t),{icon:!0})}</div>
      ${_e[e].content(t)}
    </div>
  </div>`}var be={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1]},Ae={ArrowLeft:"back",ArrowUp:"back",ArrowRight:"forward",ArrowDown:"forward",Home:"first",End:"last"};function ke(t,e){let s=e.target,n=s.matches("input, textarea, select"),r=e.ctrlKey||e.metaKey||e.altKey,o=e.key==="Enter"&&e.shiftKey;(n?r&&e.key==="s":r||o)||(e.stopPropagation(),e.key==="Escape"?ms(t):!n&&!t.ui.dialog&&$s(t,e,s)&&e.preventDefault())}function ms(t){let{ui:e,scene:s}=t;e.dialog?E(t):s.choice?t.send({type:"undo"}):e.picked!==null||e.called||e.picking?t.update({picked:null,called:!1,picking:!1,note:null}):s.projector&&t.projector.toggle()}function $s(t,e,s){let{key:n}=e,r=s.dataset.square;if(n in Ae&&(s.closest(".t-moves")||t.scene.mode==="replay"))t.send({type:"go",to:Ae[n]});else if(n in be)r?gs(t,r,be[n]):t.focus();else{if(e.repeat)return n!=="Tab";if(r&&(n==="Enter"||n===" "))At(t,r);else if(/^[1-5]$/.test(n))Dt(t,Number(n)-1,!0);else return fs(t,n.toLowerCase(),r)}return!0}function fs(t,e,s){if(e==="t")Ut(t);else if(e==="u"&&t.scene.canUndo)t.send({type:"undo"});else if(e==="r"&&t.scene.canRedo)t.send({type:"redo"});else if(e==="s"&&s)t.send({type:"select",square:s});else if(e==="m"&&s)t.send({type:"draw",squares:[s]});else return!1;return!0}function gs(t,e,[s,n]){let{squares:r}=t.frame,o=r.findIndex(h=>h.name===e),{row:a,column:l}=r[o],p=(s+n>0?r.slice(o+1):r.slice(0,o).reverse()).find(h=>s?h.column===l:h.row===a);p&&t.focus(`[data-square="${p.name}"]`)}function Me({scene:t}){return t.comment?d`<p class="t-comment" tabindex="0">${t.comment}</p>`:c}function Se({scene:{overlay:t}}){return t?d`<div class="t-note t-legend">
    ${t.label?d`<strong>${t.label}</strong>`:c}
    <span>${t.low}</span>
    <span class="t-scale" style="background: linear-gradient(90deg, ${t.scale.join(", ")})"></span>
    <span>${t.high}</span>
  </div>`:c}function Te({scene:{watch:t}}){return t?d`<div class="t-note t-watch" data-watch aria-live="polite" data-tone=${t.failed?"error":"plain"}>
    <code>${t.name}(mask)</code><span>${t.text}</span>
  </div>`:c}var ys={},G=j(class extends M{constructor(){super(...arguments),this.ot=ys}render(t,e){return e()}update(t,[e,s]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((n,r)=>n===this.ot[r]))return x}else if(this.ot===e)return x;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,s)}});function _s(t,e,s){let{scene:n}=t,r=s===n.turn&&!n.result,o=t.say("pile_n",{n:e.pile}),a=e.bot&&t.say(`bot_${e.bot}`);return d`<div class="t-seat" data-seat=${s} aria-current=${r?"true":c}>
    ${k(t,e.side)}
    <span class="t-name" title=${e.name}>${e.name}${a?d` <small>${a}</small>`:c}</span>
    ${r?d`<span class="t-to-move">${t.say("to_move")}</span>`:c}
    ${n.freePlay?c:d`<span class="t-pile" role="img" aria-label=${o} title=${o}>${e.pile}</span>${xs(t,e)}`}
  </div>
  ${e.cards&&s!==n.hand?.seat?d`<div class="t-open-hand" role="group" aria-label=${t.say("hand_of",{name:e.name})}>
          ${e.cards.map(l=>Rt(t,l))}</div>`:c}`}function xs(t,{discard:e}){return e?Rt(t,e,t.say("top_discard",{card:R(t,e)})):d`<span class="t-small-card" data-empty role="img" aria-label=${t.say("no_discard")}></span>`}function bs({frame:t,scene:e},{shape:s,stand:n,times:r}){let[o]=(e.ownShapes?.[s]??t.shapes[s]).orientations;return d`<span>${G([o,n],()=>P(o,n))}${r>1?`\xD7${r}`:""}</span>`}function As(t,{slots:e,done:s,goal:n,score:r}){let a=[...new Set(e.filter(i=>i.stand==="wanted").map(i=>i.name))].join(` ${t.say("or")} `),l=a?t.say("goal_progress",{done:s,goal:n,shapes:a}):t.say("goal_reached");return d`<div class="t-progress">
    <span class="t-goal" role="img" aria-label=${l} title=${l} ?data-many=${e.length>5}>
      ${e.map(i=>bs(t,i))}<b>${s}/${n}</b></span>
    <span class="t-score" title=${t.say("rounds_won")}>${t.say("score_n",{n:r})}</span>
  </div>`}function Ce(t){let{sides:e=[],seats:s=[],turn:n=0,result:r}=t.scene,o=r?r.winner:s[n].side;return d`<div class="t-sides" ?data-crowded=${s.length>2}>${e.map(a=>d`<div class="t-side" data-color=${a.side} ?data-active=${a.side===o}>
      ${s.map((l,i)=>l.side===a.side?_s(t,l,i):c)}
      ${As(t,a)}
    </div>`)}</div>`}function ks(t){let{scene:e}=t;return[m(t,"undo",()=>t.send({type:"undo"}),{icon:!0,enabled:!!(e.canUndo||e.choice)}),m(t,"redo",()=>t.send({type:"redo"}),{icon:!0,enabled:!!e.canRedo}),m(t,"hint",()=>t.send({type:"hint"}),{enabled:!!e.hand?.playable})]}function Be(t){let{scene:e}=t,s=e.round&&e.round>1?t.say("round_n",{n:e.round}):"";return d`<div class="t-toolbar">
    <div class="t-title"><strong>Touché</strong><span>${[e.title,s].filter(Boolean).join(" \xB7 ")}</span></div>
    ${e.mode==="game"?ks(t):c}
    ${e.mode==="pad"?m(t,"clear",()=>t.send({type:"clear"})):m(t,"rules",()=>it(t,"rules"))}
    ${e.projector?m(t,"leave_projector",()=>t.projector.toggle(),{icon:!0}):c}
    ${e.mode!=="replay"?m(t,"menu",()=>it(t,"menu"),{icon:!0}):e.projector?c:m(t,"projector",()=>t.projector.toggle())}
  </div>`}var tt=j(class extends M{constructor(){super(...arguments),this.key=c}render(t,e){return this.key=t,e}update(t,[e,s]){return e!==this.key&&(Z(t),this.key=e),s}});var Ee=(t,e,s)=>{let n=new Map;for(let r=e;r<=s;r++)n.set(t[r],r);return n},je=j(class extends M{constructor(t){if(super(t),t.type!==B.CHILD)throw Error("repeat() can only be used in text expressions")}dt(t,e,s){let n;s===void 0?s=e:e!==void 0&&(n=e);let r=[],o=[],a=0;for(let l of t)r[a]=n?n(l,a):a,o[a]=s(l,a),a++;return{values:o,keys:r}}render(t,e,s){return this.dt(t,e,s).values}update(t,[e,s,n]){let r=le(t),{values:o,keys:a}=this.dt(e,s,n);if(!Array.isArray(r))return this.ut=a,o;let l=this.ut??=[],i=[],p,h,u=0,f=r.length-1,g=0,_=o.length-1;for(;u<=f&&g<=_;)if(r[u]===null)u++;else if(r[f]===null)f--;else if(l[u]===a[g])i[g]=H(r[u],o[g]),u++,g++;else if(l[f]===a[_])i[_]=H(r[f],o[_]),f--,_--;else if(l[u]===a[_])i[_]=H(r[u],o[_]),v(t,i[_+1],r[u]),u++,_--;else if(l[f]===a[g])i[g]=H(r[f],o[g]),v(t,r[u],r[f]),f--,g++;else if(p===void 0&&(p=Ee(a,g,_),h=Ee(l,u,f)),p.has(l[u]))if(p.has(l[f])){let A=h.get(a[g]),W=A!==void 0?r[A]:null;if(W===null){let Kt=v(t,r[u]);H(Kt,o[g]),i[g]=Kt}else i[g]=H(W,o[g]),v(t,r[u],W),r[A]=null;g++}else gt(r[f]),f--;else gt(r[u]),u++;for(;g<=_;){let A=v(t,i[_+1]);H(A,o[g]),i[g++]=A}for(;u<=f;){let A=r[u++];A!==null&&gt(A)}return this.ut=a,Z(t,i),x}});var He=[1500,900,500,300,150,70,25];function ct({ui:t},e){let s=e.responses[t.scan.orientation],n=s.flat(),r=Math.min(t.scan.step,n.length-1),o=s[0]?.length||1;return{response:s,scores:n,step:r,width:o,row:Math.floor(r/o),column:r%o}}function et(t,e){t.update({scan:{...t.ui.scan,...e}})}function Ne(t){let{scan:e}=t.scene,{playing:s,speed:n,id:r,orientation:o}=t.ui.scan;if(!e||!s){t.schedule("scan","",0,()=>{});return}let{scores:a,step:l}=ct(t,e),i=He[n-1]*(a[l]===e.size?4:1);t.schedule("scan",[r,o,l,n].join(),i,()=>et(t,l+1<a.length?{step:l+1}:{playing:!1}))}function Ie(t,e){let{scores:s,step:n,row:r,column:o}=ct(t,e);if(!s.length)return c;let a=e.kernels[t.ui.scan.orientation],[l,i]=[0,1].map(p=>(Math.max(...a.map(h=>h[p]))+1)*60);return $`<g class="t-window" data-window="${r} ${o}" ?data-match=${s[n]===e.size}
    transform="translate(${o*60} ${r*60})">
    <rect class="t-casing" width=${i} height=${l} rx="9" /><rect class="t-line" width=${i} height=${l} rx="9" />
    ${a.map(([p,h])=>{let u=e.mask[r+p][o+h]==="1";return $`<g data-hit=${u} transform="translate(${h*60} ${p*60})">
        <rect x="4" y="4" width="52" height="52" rx="6" /><circle cx="43" cy="43" r="12" />
        <path d=${u?"m37 43 4 5 8-9":"m38 38 10 10m0-10-10 10"} /></g>`})}</g>`}function Ms(t,e){let{response:s,scores:n,step:r,width:o}=ct(t,e);return d`<svg class="t-response" viewBox="0 0 ${o*20} ${s.length*20}" role="img"
    aria-label=${t.say("response")}>${n.map((a,l)=>{let i=l<=r;return $`<g transform="translate(${l%o*20} ${Math.floor(l/o)*20})"
        data-score=${i?a:c} ?data-match=${i&&a===e.size} ?data-here=${l===r}
        style="--t-heat: ${Math.round(100*a/e.size)}%" @click=${()=>et(t,{step:l,playing:!1})}>
        <rect x="1" y="1" width="18" height="18" rx="3" /><text x="10" y="15">${i?a:""}</text></g>`})}</svg>`}function Ss(t,e){let{scores:s,step:n}=ct(t,e),{playing:r,speed:o}=t.ui.scan,a=n>=s.length-1,l=s.indexOf(e.size,n+1),i=h=>()=>et(t,{step:h,playing:!1}),p=()=>et(t,{playing:!r,step:a?0:n});return d`<div class="t-row">
      ${m(t,"back",i(n-1),{icon:!0,enabled:n>0})}
      ${m(t,r?"pause":"play",p,{icon:!0,main:!0})}
      ${m(t,"forward",i(n+1),{icon:!0,enabled:!a})}
      ${m(t,"next_match",i(l),{enabled:l>=0})}
      ${xt(t,o,He.length,h=>et(t,{speed:h}))}
    </div>`}function Pe(t,e){let{scores:s,step:n,row:r,column:o}=ct(t,e),a=s.slice(0,n+1).filter(h=>h===e.size).length,l=e.kernels.map((h,u)=>d`<button type="button" class="t-button" data-orientation=${u}
      aria-pressed=${u===t.ui.scan.orientation} aria-label=${t.say("orientation_n",{n:u})}
      title=${t.say("orientation_n",{n:u})}
      @click=${()=>et(t,{orientation:u,step:0})}>${P(h)}</button>`),i=d`<div class="t-row t-kernels" role="group" aria-label=${t.say("kernel")}>${l}</div>
    ${s.length?d`${Ss(t,e)}
          <p class="t-tally" aria-live=${t.ui.scan.playing?"off":"polite"}>
            <strong>${t.say("window_score",{row:r,column:o,score:s[n],size:e.size})}</strong>
            ${s[n]===e.size?d`<mark>${t.say("match")}</mark>`:c}
            <span>${t.say("matches_so_far",{n:a})}</span></p>
          ${Ms(t,e)}`:d`<p class="t-help">${t.say("no_fit")}</p>`}`,p=()=>t.send({type:"close_scan"});return I(t,"scanner",`${t.say("scanner")}: ${e.name}`,i,{close:p})}var Oe="m-5.5 0a5.5 5.5 0 1 0 11 0a5.5 5.5 0 1 0-11 0",Ts="m-26 4v-11h10m32 0h10v11m0 11v11h-10m-32 0h-10v-11";function pt(t){return $`<path class="t-casing" d=${t} /><path class="t-line" d=${t} />`}function Re(t){let{scene:e,ui:s}=t,n=({side:r,squares:o,outline:a,bridges:l})=>$`<g class="t-figure" data-figure=${o.join(" ")} data-color=${r}>
      <path class="t-bridges" d=${l} />${pt(a)}</g>`;return $`
    ${Cs(t)}
    ${je(e.figures,({side:r,outline:o})=>r+o,n)}
    ${e.threats?.map(({side:r,square:o,outline:a})=>$`<g class="t-threat" data-threat=${o} data-color=${r}>
        ${pt(a)}${Bs(t,r,o)}</g>`)}
    <g data-layer="marks">${e.marks?.map(r=>Es(r))}${e.marks?.map(r=>js(t,r))}</g>
    ${e.hint?Hs(t,e.hint):c}
    ${s.preview.map(r=>$`<g class="t-preview">${pt(r)}</g>`)}
    ${e.scan?Ie(t,e.scan):c}
    <g data-layer="drawings">${[...e.drawings??[],...s.arrow?[s.arrow]:[]].map(r=>Ns(t,r))}</g>
    ${tt(e.revision,Is(t))}
    ${s.hover&&bt(t,s.hover)?De(t,s.hover,t.say("call_first"),-44,"t-warning"):c}`}function Cs(t){let{frame:e,scene:s}=t,[n,r]=["",""];for(let o of new Set(K(t))){let{x:a,y:l}=N(e,o),i=s.overlay?.cells[o]?.[1];s.hand?.captures.includes(o)?r+=`M${a} ${l}${Ts}`:n+=i?`M${a+3} ${l-17}${Oe}`:`M${a+20} ${l+20}${Oe}`}return $`<path class="t-dots" d=${n} /><path class="t-sights" d=${r} />`}function Bs(t,e,s){let{x:n,y:r}=N(t.frame,s),[o,a]={red:[-18,17],blue:[18,17]}[e]??[18,-17];return X(t,e,{x:n+o,y:r+a,scale:.24})}function Es({squares:t,outline:e,color:s}){return $`<g class="t-mark" data-mark=${t.join(" ")} style="color: ${s}">${pt(e)}</g>`}function js(t,{squares:e,label:s}){if(!s)return c;let[n,r]=[...s].length<=2?[21,21]:[0,34];return $`<g transform="translate(${n} 0)">${De(t,e[e.length-1],s,r,"")}</g>`}function De(t,e,s,n,r){let{x:o,y:a}=N(t.frame,e),l=14+12*[...s].length,i=Math.max(l/2-24,Math.min(o,t.frame.columns.length*60+24-l/2));return $`<g class="t-tag ${r}" transform="translate(${i} ${a+n})">
    <rect x=${-l/2} y="-13" width=${l} height="26" rx="13" /><text y="7">${s}</text></g>`}function Hs(t,{square:e,outline:s}){return $`<g class="t-hint" data-hint=${e??""}><path class="t-line" d=${s} />
    ${e?$`<circle transform=${Pt(t.frame,e)} r="35" />`:c}</g>`}function Ns(t,e){let[s,n]=e.map(a=>N(t.frame,a));if(!n)return $`<circle class="t-drawing" data-drawing=${e[0]} cx=${s.x} cy=${s.y} r="26" />`;let r=Math.hypot(n.x-s.x,n.y-s.y),o=Math.atan2(n.y-s.y,n.x-s.x)*180/Math.PI;return $`<path class="t-arrow" data-drawing=${e.join(" ")} transform="translate(${s.x} ${s.y}) rotate(${o})"
    d="M8-6H${r-28}V-17L${r} 0L${r-28} 17V6H8Z" />`}function Is(t){let{last:e,choice:s}=t.scene;if(!e||s)return c;let n=Pt(t.frame,e.square);return e.forgot?$`<g class="t-forgot" transform=${n}>${pt("M-13-5L13 21M13-5L-13 21")}</g>`:e.captured?$`<g transform="${n} translate(0 8) scale(.375)"><g class="t-thrown">${X(t,e.captured)}</g></g>`:c}var Ue=2,Vt=new WeakMap;function kt(t){return t.target.closest("[data-square]")?.getAttribute("data-square")??null}function Ft(t){let e=t.currentTarget.querySelector("svg");return new DOMPoint(t.clientX,t.clientY).matrixTransform(e?.getScreenCTM()?.inverse())}function Ps(t,e){let{stroke:s}=t.ui,n=Vt.get(t)??e;if(Vt.set(t,e),!s)return;let r=Math.ceil(Math.hypot(e.x-n.x,e.y-n.y)/6),o=new Set(s.squares);for(let a=1;a<=r;a++){let l={x:n.x+(e.x-n.x)*a/r,y:n.y+(e.y-n.y)*a/r},p=Math.hypot(l.x%60-60/2,l.y%60-60/2)<60/2&&Ot(t.frame,l);p&&o.add(p)}o.size>s.squares.length&&t.update({stroke:{...s,squares:[...o]}})}function Le(t,e){let{ui:s}=t;if(e===s.pointerAt)return;let n=K(t).some(r=>[e,s.pointerAt,s.hover].includes(r));s.pointerAt=s.hover=e,n&&t.draw()}function ze(t){let{ui:e}=t;return{click(s){let n=kt(s);n&&(s.shiftKey?t.send({type:"select",square:n}):(w(t)?s.detail===0:e.picking||s.detail<=1)&&At(t,n))},down(s){let n=kt(s);if(!(!n||!s.isPrimary)&&((s.shiftKey||s.button===Ue)&&(s.preventDefault(),t.focus(`[data-square="${n}"]`)),!s.shiftKey)){if(s.button===Ue&&t.scene.drawings)t.update({arrow:[n]});else if(s.button===0&&w(t))Vt.set(t,Ft(s)),t.update({stroke:{side:Lt(t,n),squares:[n]}});else return;s.currentTarget.setPointerCapture(s.pointerId)}},move(s){if(e.stroke&&!e.stroke.sent)Ps(t,Ft(s));else if(e.arrow){let[n]=e.arrow,r=Ot(t.frame,Ft(s));r&&r!==e.arrow.at(-1)&&t.update({arrow:r===n?[n]:[n,r]})}else Le(t,kt(s))},up(){e.arrow?(t.send({type:"draw",squares:e.arrow}),t.update({arrow:null})):e.stroke&&!e.stroke.sent&&(e.stroke.sent=!0,t.send({type:"paint",side:e.stroke.side,squares:e.stroke.squares}))},cancel:()=>t.update({stroke:null,arrow:null}),leave:()=>Le(t,null),focus(s){e.cursor=kt(s),t.root.querySelector('[data-square][tabindex="0"]')?.setAttribute("tabindex","-1"),s.target.setAttribute("tabindex","0"),s.target.matches(":focus-visible")&&queueMicrotask(()=>t.update({hover:e.cursor}))},contextMenu(s){s.preventDefault(),s.stopPropagation()}}}function qe(t){let{frame:e,scene:s,ui:n}=t,r=new Set(s.figures.flatMap(p=>p.squares)),o=new Set(K(t)),a=new Map(s.marks?.flatMap(p=>p.squares.map(h=>[h,p.label||" "]))),l=e.squares.some(p=>p.name===n.cursor)?n.cursor:e.squares[0].name,i=[];return e.squares.forEach((p,h)=>{let{name:u}=p,f=_t[Number(s.pawns[h])];n.stroke?.squares.includes(u)&&(f=n.stroke.side??""),s.choice?.square===u&&(f=s.choice.side);let g=s.hand?.captures.includes(u)?"capture":s.hand?.claims.includes(u)?"claim":"place",[_,A]=s.overlay?.cells[u]??["",""],W={side:f,crowned:!!f&&r.has(u),last:(s.choice??s.last)?.square===u,target:o.has(u)?g:"",lit:o.has(u)&&n.picked!==null,pointed:o.has(u)&&n.pointerAt===u,selected:!!s.selected?.includes(u),cursor:u===l,fill:_,number:A,marked:a.get(u)??""};i[p.row]??=[],i[p.row].push(G([e,...Object.values(W)],()=>Os(t,p,W)))}),i.filter(Boolean)}function Os(t,e,s){let{side:n,target:r,number:o}=s,a=!!(n||o),l=s.last||s.lit||s.pointed||s.selected||s.cursor,i={x:e.column*60,y:e.row*60};return $`<g class="t-square" role="gridcell" tabindex=${J(s.cursor?0:-1)}
    aria-label=${Ls(t,e,s)} aria-selected=${s.selected}
    data-square=${e.name} data-side=${n||c} data-color=${n||c} ?data-crowned=${s.crowned} ?data-last=${s.last}
    data-target=${r||c} data-lit=${s.lit?r:c} data-pointed=${s.pointed?r:c}
    ?data-joker=${e.card==="JK"}>
    <rect class="t-tile" x=${i.x} y=${i.y} width=${60} height=${60} rx="8"
      style=${s.fill&&!s.crowned?`fill: ${s.fill}`:c} />
    ${G([t.frame,a],()=>e.card?Ds(t,i,e.card,a):c)}
    ${n?tt(n,Rs(t,i,e,s)):c}
    ${o&&!(n&&o==="0")?Us(i,e,s):c}
    ${l?$`<rect class="t-ring" x=${i.x+3} y=${i.y+3} width="54" height="54" rx="6" />`:c}
  </g>`}function Rs(t,{x:e,y:s},n,r){let[o,a]=n.card?[38.5,.375]:[29.5,.48];return X(t,r.side,{x:e+30,y:s+o,scale:a,crowned:r.crowned})}function Ds(t,{x:e,y:s},n,r){let{rank:o,suit:a,ink:l}=O(n),[i,p,h]=r?[47.5,12,.155]:o?[30,43,.23]:[30,31,.4];return $`<g class="t-face" data-ink=${l} ?data-small=${r}>
    <text x=${e+(r?5:30)} y=${s+(r?19:28)}>${o}</text>
    <path d=${yt(t.frame.paths[a],{x:e+i,y:s+p},h)} />
  </g>`}function Us({x:t,y:e},{card:s},{side:n,number:r}){let o=n?56:s?48:38;return $`<text class="t-number" ?data-long=${r.length>4} x=${t+30} y=${e+o}>${r}</text>`}function Ls(t,{name:e,card:s},n){let r=s?t.say("pawn_of",{side:t.say(n.side)}):t.say("pawn");return[e,s==="JK"?t.say("joker_square"):s&&R(t,s),n.side?r:t.say("empty"),n.crowned&&t.say("crowned"),n.last&&t.say("last_move"),n.target&&t.say(n.target==="capture"?"capturable":"playable"),n.marked&&`${t.say("marked")} ${n.marked}`.trim(),n.number].filter(Boolean).join(", ")}function zs({columns:t,rows:e,squares:s}){let n=!s[0].card,[r,o]=[t.length*60,e*60];return $`<rect class="t-felt" x=${-28} y=${-28} width=${r+56} height=${o+56} rx="22" />
    ${t.map((a,l)=>{let i=(l+.5)*60;return $`<text class="t-rim" x=${i} y="-8">${a}</text>
        <text class="t-rim" ?data-index=${n} x=${i} y=${o+20}>${n?l:a}</text>`})}
    ${Array.from({length:e},(a,l)=>{let i=(l+.5)*60+7;return $`<text class="t-rim" x="-14" y=${i}>${l+1}</text>
        <text class="t-rim" ?data-index=${n} x=${r+14} y=${i}>${n?l:l+1}</text>`})}`}function Fe(t){let{frame:e,ui:s}=t,n=ze(t),r=[-28,-28,e.columns.length*60+56,e.rows*60+56].join(" "),o=qe(t).map(a=>d`<svg viewBox=${r} role="row">${a}</svg>`);return d`<div class="t-sheets" data-jp-suppress-context-menu
    data-tool=${w(t)?"paint":s.picking?"pick":c}
    @click=${n.click} @pointerdown=${n.down} @pointermove=${n.move} @pointerup=${n.up}
    @pointercancel=${n.cancel} @pointerleave=${n.leave} @contextmenu=${n.contextMenu}>
    <svg viewBox=${r} aria-hidden="true">${G([e],()=>zs(e))}</svg>
    <div role="grid" aria-multiselectable="true" aria-label=${t.say(e.squares[0].card?"board":"pad")}
      @focusin=${n.focus}>${o}</div>
    <svg class="t-layers" viewBox=${r} aria-hidden="true">${Re(t)}</svg>
  </div>`}function Ve(t){let e=t.scene.analysis?.map(({move:n,text:r,outline:o,chance:a})=>{let{on:l,off:i}=at(t,[o]),p=Math.round(100*a);return d`<button type="button" class="t-chance" data-move=${n} @pointerenter=${l} @focus=${l}
      @pointerleave=${i} @click=${b(()=>t.send({type:"move",move:n}))}>
      <span>${r}</span><span class="t-bar"><span style="width: ${p}%"></span></span><span>${p}%</span>
    </button>`}),s=d`<p class="t-help">${t.say(e?"win_chance":"no_analysis")}</p>
    <div class="t-list">${e}</div>`;return I(t,"analysis",t.say("analysis"),s)}var Qt=40,qs={S:"\u2660",H:"\u2665",D:"\u2666",C:"\u2663"};function Fs(t){let e=[...(t.scene.sides??[]).map(({side:s})=>s),"erase","crown"];return d`<div class="t-row" role="group" aria-label=${t.say("brush")}>${e.map(s=>d`<button type="button" class="t-button" data-brush=${s} aria-pressed=${t.ui.brush===s}
      aria-label=${t.say(s)} @click=${()=>t.update({brush:s,crownAt:null,picking:!1})}>
      ${s==="erase"||s==="crown"?t.say(s):k(t,s)}</button>`)}</div>`}function Vs(t){let{crownAt:e}=t.ui,s=(t.scene.standing??[]).filter(({squares:n})=>!e||n.includes(e));return s.length?d`<div class="t-list">${s.slice(0,Qt).map(({side:n,shape:r,squares:o,outline:a,crowned:l})=>{let{on:i,off:p}=at(t,[a]);return d`<button type="button" class="t-step" data-placement=${o.join(" ")} aria-pressed=${l}
      @pointerenter=${i} @focus=${i} @pointerleave=${p} @click=${()=>t.send({type:"crown",side:n,squares:o})}>
      ${k(t,n)}${r} ${o.join(" ")}${l?Q(t,"crown"):c}</button>`})}${s.length>Qt?t.say("more_moves",{n:s.length-Qt}):c}</div>`:d`<p class="t-help">${t.say("nothing_stands")}</p>`}function Qs(t){let{scene:e,frame:s}=t;if(e.curtain)return m(t,"show_hand",()=>t.send({type:"curtain",closed:!1}));let n=e.hand?.cards.map(({card:o})=>o)??[],r=s.cards.map(o=>{let{rank:a,suit:l}=O(o);return[o,a?a+qs[l]:o]});return d`<div class="t-row t-hand-editor">${n.map((o,a)=>{let l=i=>t.send({type:"set_hand",cards:n.with(a,i)});return S(t.say("card_n",{n:a+1}),`card${a}`,o,r,l,!0)})}</div>`}function Qe(t){let{scene:e,ui:s}=t,n=(e.seats??[]).map((o,a)=>[String(a),o.name]),r=d`${Fs(t)}
    <p class="t-help">${t.say(s.brush==="crown"?"crown_help":"editing")}</p>
    ${s.brush==="crown"?Vs(t):c}
    ${S(t.say("turn"),"turn",String(e.turn),n,o=>t.send({type:"set_turn",seat:Number(o)}))}
    ${Qs(t)}
    ${m(t,"play_on",()=>t.setOption("panel",null),{main:!0})}`;return I(t,"editor",t.say("editor"),r)}function Ge(t){let e=t.root.querySelector(".t-list"),s=e?.querySelector("[aria-current]");if(!e||!s)return;let[n,r]=[e.getBoundingClientRect(),s.getBoundingClientRect()];(r.top<n.top||r.bottom+r.height>n.bottom)&&(e.scrollTop+=r.top-n.top-n.height/2)}function Ke(t,{id:e,number:s,text:n,side:r,crowns:o,variation:a}){let l=e===t.scene.moves?.current;return d`<button type="button" class="t-step" tabindex=${a?0:-1} data-node=${e} ?data-variation=${a}
    aria-current=${l?"step":c} @click=${()=>{t.focus(".t-list"),t.send({type:"go",to:e})}}>
    ${s?d`<small>${s}</small>`:c}${r?k(t,r):c}${n}
    ${o?Q(t,"crown"):c}
    ${a?d`<span class="t-spoken">${t.say("variation")}</span>`:c}</button>`}function Ks(t,{current:e,comment:s,rows:n}){let r=t.ui.deleting===e,o=b(()=>r?t.send({type:"delete",node:e}):t.update({deleting:e})),a=i=>t.send({type:"comment",node:e,text:i.target.value}),l=d`<textarea name="comment" rows="1" maxlength="10000" aria-label=${t.say("comment")}
    placeholder=${t.say("comment")} .value=${s} @change=${a}></textarea>`;return d`<div class="t-changes">
    ${tt(e,l)}
    ${m(t,"promote",()=>t.send({type:"promote",node:e}),{icon:!0})}
    ${m(t,"delete",o,{icon:!r,main:r,enabled:e!==n[0].id,text:t.say(r?"really_delete":"delete")})}
  </div>`}function We(t){let{moves:e,mode:s}=t.scene;if(!e)return c;let[n,r]=[e.rows[0].id===e.current,e.rows.at(-1)?.id===e.current],a=Object.entries({first:n,back:n,forward:r,last:r}).map(([i,p])=>m(t,i,()=>t.send({type:"go",to:i}),{icon:!0,enabled:!p})),l=d`
    <div class="t-list" tabindex="0" role="group" aria-label=${t.say("moves")}>
      ${e.earlier?"\u2026":c}
      ${e.rows.map(i=>d`${Ke(t,i)}
          ${i.note?d`<em>${i.note}</em>`:c}
          ${i.others.length?d`<div class="t-others">${t.say("or")} ${i.others.map(p=>Ke(t,p))}</div>`:c}`)}
      ${e.later?"\u2026":c}
    </div>
    ${s==="game"?Ks(t,e):c}`;return I(t,"moves",t.say("moves"),l,{tools:a,close:s==="game"?void 0:null})}function Ye(t,{number:e,count:s,difficulty:n,prompt:r,solved:o,found:a,shape:l}){let i=p=>b(()=>t.send({type:"puzzle",index:p}));return d`<div class="t-panel t-puzzle" ?data-solved=${o[e]}>
    <div class="t-heading"><strong>${t.say(s>1?"puzzle_n":"puzzle",{n:e+1,count:s})}</strong>
      <small>${t.say("difficulty_n",{n})} · ${t.say("solved_n",{n:o.filter(Boolean).length})}</small>
    </div>
    <p class="t-prompt">${r}</p>
    ${l?d`<div class="t-row t-shapes" data-color="red">${l.map(p=>P(p))}</div>`:c}
    ${a?d`<strong>${t.say("found_n",{n:a[0],count:a[1]})}</strong>`:c}
    <div class="t-row">
      ${s>1?m(t,"previous_puzzle",i(e-1),{enabled:e>0}):c}
      ${m(t,"again",i(e))}
      ${s>1?m(t,"next_puzzle",i(e+1),{enabled:e+1<s,main:o[e]}):c}
    </div>
  </div>`}var Gs={moves:We,editor:Qe,analysis:Ve};function Ws(t){let{scene:e,ui:s}=t;return e.status.tone!=="error"&&s.hover&&bt(t,s.hover)?{text:t.say("warn_call"),tone:"warning"}:s.note??e.status}function ve(t){let{scene:e,ui:s,frame:n}=t,{text:r,tone:o}=Ws(t),a=e.panel?Gs[e.panel](t):c,l=56/60,i=!!(e.panel||e.scan),p=e.seats?.some(u=>u.cards)&&e.seats.length>2,h=!!(i||p||e.comment||e.overlay||e.watch||s.picking);return d`
    ${s.disconnected?d`<p class="t-banner" role="alert">${t.say("kernel_gone")}</p>`:c}
    <div class="t-page" ?data-panel=${i} ?data-tight=${h}
      ?data-wide=${n.columns.length>Math.max(14,1.5*n.rows)} ?inert=${!!s.dialog||s.disconnected}
      style="--t-aspect: ${(n.columns.length+l)/(n.rows+l)}; --t-rows: ${n.rows+l}">
      ${Be(t)}
      <div class="t-board">${Fe(t)}</div>
      <div class="t-beside">
        <div class="t-table">
          ${e.puzzle?Ye(t,e.puzzle):c}
          ${e.sides&&!e.scan?Ce(t):c}
          ${e.seats&&e.panel!=="editor"?me(t):c}
          ${s.picking?Ys(t):c} ${Me(t)} ${Se(t)} ${Te(t)}
        </div>
        ${i?d`<div class="t-panels">${e.scan?Pe(t,e.scan):c}${a}</div>`:c}
      </div>
      <p class="t-status" role="status" data-tone=${o}>${r}</p>
    </div>
    ${xe(t)}`}function Ys(t){return d`<div class="t-note">
    <span>${t.say("picking")}</span>${m(t,"done",()=>t.update({picking:!1}))}
  </div>`}var Mt=class{constructor(e){this.view=e,this.tookScreen=!1,this.observer=new ResizeObserver(()=>this.follow()),this.observer.observe(e.root),this.onFullscreen=()=>{this.tookScreen&&!document.fullscreenElement&&e.setOption("projector",!1)},document.addEventListener("fullscreenchange",this.onFullscreen)}async toggle(){let e=!this.view.scene.projector;if(e&&!document.fullscreenElement)try{await document.documentElement.requestFullscreen(),this.tookScreen=!0}catch{}this.view.setOption("projector",e)}follow(){let{root:e,scene:s,ui:n}=this.view,r=!!s.projector&&!n.disconnected,o=e.hasAttribute("data-projector");e.toggleAttribute("data-projector",r),r&&e.isConnected&&e.showPopover&&!e.matches(":popover-open")?(e.popover="manual",e.showPopover(),this.view.hasFocus()||e.focus()):o&&!r&&(e.removeAttribute("popover"),this.giveScreenBack())}giveScreenBack(){let e=this.tookScreen;this.tookScreen=!1,e&&document.fullscreenElement&&document.exitFullscreen()}stop(){this.observer.disconnect(),document.removeEventListener("fullscreenchange",this.onFullscreen),this.giveScreenBack()}};var vs={picked:null,note:null,hover:null,preview:[],deleting:null},St=class{constructor(e,s,n,r){this.id=`touche-${Math.random().toString(36).slice(2)}`,this.frame=s,this.scene=n,this.transport=r,this.ui={picked:null,called:!1,note:null,hover:null,pointerAt:null,cursor:null,dialog:null,draft:null,picking:!1,brush:"red",stroke:null,arrow:null,crownAt:null,preview:[],deleting:null,playing:!1,speed:2,scan:{id:-1,orientation:0,step:0,playing:!1,speed:4},disconnected:!1},this.timers=new Map,e.classList.add("touche-host"),this.root=e.appendChild(document.createElement("div")),this.root.className="touche",this.root.dataset.mode=n.mode,this.root.tabIndex=-1,this.root.addEventListener("keydown",o=>ke(this,o));for(let[o,a]of Object.entries(s.colors))this.root.style.setProperty(`--t-${o}`,a);this.projector=new Mt(this),this.show(s,n)}show(e,s){if(s.pawns.length!==e.squares.length)return;let{ui:n}=this,r=this.scene;s.revision!==r.revision&&Object.assign(n,vs,{called:n.called&&!!s.pause}),s.sides?.length!==r.sides?.length&&(n.brush="red"),(s.panel!==r.panel||!s.hand)&&Object.assign(n,{picked:null,preview:[]}),s.status.text!==r.status.text&&(n.note=null),(s.result||!s.botsOnly||s.status.tone==="error")&&(n.playing=!1),n.stroke?.sent&&(n.stroke=null),s.scan&&s.scan.id!==n.scan.id&&(n.scan={...n.scan,id:s.scan.id,orientation:s.scan.orientation,step:0,playing:s.scan.play}),this.frame=e,this.scene=s,this.draw(),s.moves&&Ge(this),s.choice&&!r.choice&&this.hasFocus()&&this.focus("[data-choice]")}update(e){Object.assign(this.ui,e),this.draw()}send(e,s){this.transport(e,s),this.ui.note&&this.update({note:null})}setOption(e,s){this.send({type:"option",name:e,value:s})}say(e,s={}){return(this.frame.words[e]??e).replace(/\{(\w+)\}/g,(n,r)=>String(s[r]))}draw(){let e=this.hasFocus();this.root.lang!==this.frame.language&&(this.root.lang=this.frame.language),this.root.dataset.revision=String(this.scene.revision),re(ve(this),this.root),this.projector.follow(),e&&!this.hasFocus()&&this.focus(),pe(this),Ne(this)}hasFocus(){return this.root.matches(":focus-within")}focus(e=this.ui.dialog?".t-dialog":'[data-square][tabindex="0"]'){(this.root.querySelector(e)??this.root).focus({preventScroll:!0})}schedule(e,s,n,r){this.timers.get(e)?.key!==s&&(clearTimeout(this.timers.get(e)?.timer),this.timers.set(e,{key:s,timer:s?window.setTimeout(r,n):0}))}remove(){for(let{timer:e}of this.timers.values())clearTimeout(e);this.projector.stop(),this.root.remove()}};var U=JSON.parse(document.getElementById("game")?.textContent??""),Tt=new Map;for(let t of U.nodes){let e={...t,up:Tt.get(t.parent),children:[]};Tt.set(t.entry.id,e),e.up?.children.push(e),e.up&&(e.up.next??=e)}function Ct(t,e,s=Number.POSITIVE_INFINITY){let n=[];for(let r=t[e];r&&n.length<s;r=r[e])n.push(r);return n}function Zs(t){let e=t.up?.children??[],s=Math.max(0,e.indexOf(t)-U.branches/2);return e.slice(s,s+U.branches+1).filter(n=>n!==t)}function Ze(t){let e=[...Ct(t,"up").reverse(),t];for(let o of e)o.up&&(o.up.next=o);let s=[...e.slice(-U.reach-1),...Ct(t,"next",U.reach)],n={rows:s.map(o=>({...o.entry,others:Zs(o).map(a=>a.entry)})),current:t.entry.id,comment:t.comment,earlier:!!s[0].up,later:!!s.at(-1)?.next};return{...e.reduce((o,a)=>Object.assign(o,a.changes),{}),mode:"replay",revision:t.entry.id,panel:"moves",moves:n,comment:t.comment,projector:Je}}function Js(t){if(t.type==="option"&&t.name==="projector"&&(Je=!!t.value),t.type==="go"){let e={first:Ct(D,"up").at(-1),back:D.up,forward:D.next,last:Ct(D,"next").at(-1)};D=(typeof t.to=="number"?Tt.get(t.to):e[String(t.to)])??D}Xs.show(U.frame,Ze(D))}var Je=!1,D=Tt.get(U.current),Xs=new St(document.getElementById("replay")??document.body,U.frame,Ze(D),Js);})();
/*! Bundled license information:

lit-html/lit-html.js:
lit-html/directive.js:
lit-html/directives/repeat.js:
  (**
   * @license
   * Copyright 2017 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directive-helpers.js:
lit-html/directives/live.js:
  (**
   * @license
   * Copyright 2020 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/guard.js:
  (**
   * @license
   * Copyright 2018 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)

lit-html/directives/keyed.js:
  (**
   * @license
   * Copyright 2021 Google LLC
   * SPDX-License-Identifier: BSD-3-Clause
   *)
*/
