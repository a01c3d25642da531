"use strict";(()=>{var Ht=globalThis,Gt=t=>t,ut=Ht.trustedTypes,Wt=ut?ut.createPolicy("lit-html",{createHTML:t=>t}):void 0,jt="$lit$",C=`lit$${Math.random().toFixed(9).slice(2)}$`,Nt="?"+C,Xe=`<${Nt}>`,z=document,et=()=>z.createComment(""),nt=t=>t===null||typeof t!="object"&&typeof t!="function",It=Array.isArray,wt=t=>It(t)||typeof t?.[Symbol.iterator]=="function",Bt=`[ 	
\f\r]`,tt=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Yt=/-->/g,Zt=/>/g,U=RegExp(`>|${Bt}(?:([^\\s"'>=/]+)(${Bt}*=${Bt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Jt=/'/g,Xt=/"/g,te=/^(?:script|style|textarea|title)$/i,Pt=t=>(e,...n)=>({_$litType$:t,strings:e,values:n}),d=Pt(1),$=Pt(2),vn=Pt(3),x=Symbol.for("lit-noChange"),c=Symbol.for("lit-nothing"),vt=new WeakMap,L=z.createTreeWalker(z,129);function ee(t,e){if(!It(t)||!t.hasOwnProperty("raw"))throw Error("invalid template strings array");return Wt!==void 0?Wt.createHTML(e):e}var ne=(t,e)=>{let n=t.length-1,s=[],r,o=e===2?"<svg>":e===3?"<math>":"",a=tt;for(let l=0;l<n;l++){let i=t[l],p,h,u=-1,f=0;for(;f<i.length&&(a.lastIndex=f,h=a.exec(i),h!==null);)f=a.lastIndex,a===tt?h[1]==="!--"?a=Yt:h[1]!==void 0?a=Zt:h[2]!==void 0?(te.test(h[2])&&(r=RegExp("</"+h[2],"g")),a=U):h[3]!==void 0&&(a=U):a===U?h[0]===">"?(a=r??tt,u=-1):h[1]===void 0?u=-2:(u=a.lastIndex-h[2].length,p=h[1],a=h[3]===void 0?U:h[3]==='"'?Xt:Jt):a===Xt||a===Jt?a=U:a===Yt||a===Zt?a=tt:(a=U,r=void 0);let g=a===U&&t[l+1].startsWith("/>")?" ":"";o+=a===tt?i+Xe:u>=0?(s.push(p),i.slice(0,u)+jt+i.slice(u)+C+g):i+C+(u===-2?l:g)}return[ee(t,o+(t[n]||"<?>")+(e===2?"</svg>":e===3?"</math>":"")),s]},st=class t{constructor({strings:e,_$litType$:n},s){let r;this.parts=[];let o=0,a=0,l=e.length-1,i=this.parts,[p,h]=ne(e,n);if(this.el=t.createElement(p,s),L.currentNode=this.el.content,n===2||n===3){let u=this.el.content.firstChild;u.replaceWith(...u.childNodes)}for(;(r=L.nextNode())!==null&&i.length<l;){if(r.nodeType===1){if(r.hasAttributes())for(let u of r.getAttributeNames())if(u.endsWith(jt)){let f=h[a++],g=r.getAttribute(u).split(C),_=/([.?@])?(.*)/.exec(f);i.push({type:1,index:o,name:_[2],strings:g,ctor:_[1]==="."?mt:_[1]==="?"?$t:_[1]==="@"?ft:V}),r.removeAttribute(u)}else u.startsWith(C)&&(i.push({type:6,index:o}),r.removeAttribute(u));if(te.test(r.tagName)){let u=r.textContent.split(C),f=u.length-1;if(f>0){r.textContent=ut?ut.emptyScript:"";for(let g=0;g<f;g++)r.append(u[g],et()),L.nextNode(),i.push({type:2,index:++o});r.append(u[f],et())}}}else if(r.nodeType===8)if(r.data===Nt)i.push({type:2,index:o});else{let u=-1;for(;(u=r.data.indexOf(C,u+1))!==-1;)i.push({type:7,index:o}),u+=C.length-1}o++}}static createElement(e,n){let s=z.createElement("template");return s.innerHTML=e,s}};function q(t,e,n=t,s){if(e===x)return e;let r=s!==void 0?n._$Co?.[s]:n._$Cl,o=nt(e)?void 0:e._$litDirective$;return r?.constructor!==o&&(r?._$AO?.(!1),o===void 0?r=void 0:(r=new o(t),r._$AT(t,n,s)),s!==void 0?(n._$Co??=[])[s]=r:n._$Cl=r),r!==void 0&&(e=q(t,r._$AS(t,e.values),r,s)),e}var ht=class{constructor(e,n){this._$AV=[],this._$AN=void 0,this._$AD=e,this._$AM=n}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(e){let{el:{content:n},parts:s}=this._$AD,r=(e?.creationScope??z).importNode(n,!0);L.currentNode=r;let o=L.nextNode(),a=0,l=0,i=s[0];for(;i!==void 0;){if(a===i.index){let p;i.type===2?p=new K(o,o.nextSibling,this,e):i.type===1?p=new i.ctor(o,i.name,i.strings,this,e):i.type===6&&(p=new gt(o,this,e)),this._$AV.push(p),i=s[++l]}a!==i?.index&&(o=L.nextNode(),a++)}return L.currentNode=z,r}p(e){let n=0;for(let s of this._$AV)s!==void 0&&(s.strings!==void 0?(s._$AI(e,s,n),n+=s.strings.length-2):s._$AI(e[n])),n++}},K=class t{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(e,n,s,r){this.type=2,this._$AH=c,this._$AN=void 0,this._$AA=e,this._$AB=n,this._$AM=s,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let e=this._$AA.parentNode,n=this._$AM;return n!==void 0&&e?.nodeType===11&&(e=n.parentNode),e}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(e,n=this){e=q(this,e,n),nt(e)?e===c||e==null||e===""?(this._$AH!==c&&this._$AR(),this._$AH=c):e!==this._$AH&&e!==x&&this._(e):e._$litType$!==void 0?this.$(e):e.nodeType!==void 0?this.T(e):wt(e)?this.k(e):this._(e)}O(e){return this._$AA.parentNode.insertBefore(e,this._$AB)}T(e){this._$AH!==e&&(this._$AR(),this._$AH=this.O(e))}_(e){this._$AH!==c&&nt(this._$AH)?this._$AA.nextSibling.data=e:this.T(z.createTextNode(e)),this._$AH=e}$(e){let{values:n,_$litType$:s}=e,r=typeof s=="number"?this._$AC(e):(s.el===void 0&&(s.el=st.createElement(ee(s.h,s.h[0]),this.options)),s);if(this._$AH?._$AD===r)this._$AH.p(n);else{let o=new ht(r,this),a=o.u(this.options);o.p(n),this.T(a),this._$AH=o}}_$AC(e){let n=vt.get(e.strings);return n===void 0&&vt.set(e.strings,n=new st(e)),n}k(e){It(this._$AH)||(this._$AH=[],this._$AR());let n=this._$AH,s,r=0;for(let o of e)r===n.length?n.push(s=new t(this.O(et()),this.O(et()),this,this.options)):s=n[r],s._$AI(o),r++;r<n.length&&(this._$AR(s&&s._$AB.nextSibling,r),n.length=r)}_$AR(e=this._$AA.nextSibling,n){for(this._$AP?.(!1,!0,n);e!==this._$AB;){let s=Gt(e).nextSibling;Gt(e).remove(),e=s}}setConnected(e){this._$AM===void 0&&(this._$Cv=e,this._$AP?.(e))}},V=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(e,n,s,r,o){this.type=1,this._$AH=c,this._$AN=void 0,this.element=e,this.name=n,this._$AM=r,this.options=o,s.length>2||s[0]!==""||s[1]!==""?(this._$AH=Array(s.length-1).fill(new String),this.strings=s):this._$AH=c}_$AI(e,n=this,s,r){let o=this.strings,a=!1;if(o===void 0)e=q(this,e,n,0),a=!nt(e)||e!==this._$AH&&e!==x,a&&(this._$AH=e);else{let l=e,i,p;for(e=o[0],i=0;i<o.length-1;i++)p=q(this,l[s+i],n,i),p===x&&(p=this._$AH[i]),a||=!nt(p)||p!==this._$AH[i],p===c?e=c:e!==c&&(e+=(p??"")+o[i+1]),this._$AH[i]=p}a&&!r&&this.j(e)}j(e){e===c?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,e??"")}},mt=class extends V{constructor(){super(...arguments),this.type=3}j(e){this.element[this.name]=e===c?void 0:e}},$t=class extends V{constructor(){super(...arguments),this.type=4}j(e){this.element.toggleAttribute(this.name,!!e&&e!==c)}},ft=class extends V{constructor(e,n,s,r,o){super(e,n,s,r,o),this.type=5}_$AI(e,n=this){if((e=q(this,e,n,0)??c)===x)return;let s=this._$AH,r=e===c&&s!==c||e.capture!==s.capture||e.once!==s.once||e.passive!==s.passive,o=e!==c&&(s===c||r);r&&this.element.removeEventListener(this.name,this,s),o&&this.element.addEventListener(this.name,this,e),this._$AH=e}handleEvent(e){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,e):this._$AH.handleEvent(e)}},gt=class{constructor(e,n,s){this.element=e,this.type=6,this._$AN=void 0,this._$AM=n,this.options=s}get _$AU(){return this._$AM._$AU}_$AI(e){q(this,e)}},se={M:jt,P:C,A:Nt,C:1,L:ne,R:ht,D:wt,V:q,I:K,H:V,N:$t,U:ft,B:mt,F:gt},ve=Ht.litHtmlPolyfillSupport;ve?.(st,K),(Ht.litHtmlVersions??=[]).push("3.3.3");var re=(t,e,n)=>{let s=n?.renderBefore??e,r=s._$litPart$;if(r===void 0){let o=n?.renderBefore??null;s._$litPart$=r=new K(e.insertBefore(et(),o),o,void 0,n??{})}return r._$AI(t),r};var E={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},H=t=>(...e)=>({_$litDirective$:t,values:e}),M=class{constructor(e){}get _$AU(){return this._$AM._$AU}_$AT(e,n,s){this._$Ct=e,this._$AM=n,this._$Ci=s}_$AS(e,n){return this.update(e,n)}update(e,n){return this.render(...n)}};var{I:we}=se,oe=t=>t;var ie=t=>t.strings===void 0,ae=()=>document.createComment(""),G=(t,e,n)=>{let s=t._$AA.parentNode,r=e===void 0?t._$AB:e._$AA;if(n===void 0){let o=s.insertBefore(ae(),r),a=s.insertBefore(ae(),r);n=new we(o,a,t,t.options)}else{let o=n._$AB.nextSibling,a=n._$AM,l=a!==t;if(l){let i;n._$AQ?.(t),n._$AM=t,n._$AP!==void 0&&(i=t._$AU)!==a._$AU&&n._$AP(i)}if(o!==r||l){let i=n._$AA;for(;i!==o;){let p=oe(i).nextSibling;oe(s).insertBefore(i,r),i=p}}}return n},j=(t,e,n=t)=>(t._$AI(e,n),t),tn={},W=(t,e=tn)=>t._$AH=e,le=t=>t._$AH,yt=t=>{t._$AR(),t._$AA.remove()};var Y=H(class extends M{constructor(t){if(super(t),t.type!==E.PROPERTY&&t.type!==E.ATTRIBUTE&&t.type!==E.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!ie(t))throw Error("`live` bindings can only contain a single expression")}render(t){return t}update(t,[e]){if(e===x||e===c)return e;let n=t.element,s=t.name;if(t.type===E.PROPERTY){if(e===n[s])return x}else if(t.type===E.BOOLEAN_ATTRIBUTE){if(!!e===n.hasAttribute(s))return x}else if(t.type===E.ATTRIBUTE&&n.getAttribute(s)===e+"")return x;return W(t),e}});function Z(t,e){return{x:(t.columns.indexOf(e.replace(/\d+/,""))+.5)*60,y:(Number(e.replace(/\D+/,""))-.5)*60}}function _t(t,e){let{x:n,y:s}=Z(t,e);return`translate(${n} ${s})`}function Ot(t,{x:e,y:n}){let[s,r]=[Math.floor(n/60),Math.floor(e/60)];return t.squares.find(o=>o.row===s&&o.column===r)?.name}var en={H:"x",V:"y",A:"rr---xy"};function rt(t,e,n=1){return t.replace(/([A-Z])([^A-Z]+)/g,(s,r,o)=>{let a=en[r]??"xy",l=o.match(/-?[\d.]+/g)?.map((i,p)=>{let h=a[p%a.length],u=h==="x"?e.x:h==="y"?e.y:0;return h==="-"?i:(Number(i)*n+u).toFixed(2)});return r+l?.join(" ")})}var xt=["","red","blue","green"],nn={undo:"M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",redo:"m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",menu:"M4 6h16M4 12h16M4 18h16",close:"M6 6l12 12M18 6 6 18",first:"M6 5v14M18 5l-7 7 7 7",back:"m15 5-7 7 7 7",forward:"m9 5 7 7-7 7",last:"M18 5v14M6 5l7 7-7 7",play:"M7 4v16l13-8Z",pause:"M8 5v14M16 5v14",promote:"M5 4h14M12 21V9M6 14l6-6 6 6",delete:"M4 7h16M9 7V4h6v3M6 7l1 14h10l1-14",leave_projector:"M9 3v6H3M15 3v6h6M9 21v-6H3M15 21v-6h6"};function m(t,e,n,{icon:s,enabled:r=!0,pressed:o,main:a,text:l=t.say(e)}={}){return d`<button type="button" class="t-button" data-action=${e} ?data-main=${a} ?data-icon=${s}
    aria-disabled=${r?c:"true"} aria-pressed=${o??c}
    aria-label=${s?l:c} title=${s?l:c}
    @click=${i=>r&&n(i)}
    >${s?d`<svg viewBox="0 0 24 24" aria-hidden="true"><path d=${nn[e]} /></svg>`:l}</button>`}function b(t){return e=>e.detail>1||t()}function S(t,e,n,s,r,o=!1){return d`<label class="t-field"><span class=${o?"t-spoken":""}>${t}</span>
    <select name=${e} @change=${({target:l})=>{let i=l.value;l.value=n,r(i)}}>
      ${s.map(([l,i])=>d`<option value=${l} .selected=${Y(l===n)}>${i}</option>`)}
    </select></label>`}function bt(t,e,n,s){return d`<label class="t-field t-speed"><span>${t.say("speed")}</span>
    <input type="range" name="speed" min="1" max=${n} .value=${String(e)}
      @input=${r=>s(Number(r.target.value))}></label>`}function N(t,e,n,s,{tools:r,close:o=()=>t.setOption("panel",null)}={}){return d`<div class="t-panel t-${e}" role="group" aria-label=${n}>
    <div class="t-heading">
      <strong>${n}</strong>${r}${o?m(t,"close",o,{icon:!0}):c}
    </div>
    ${s}
  </div>`}function F(t,e){return d`<svg class="t-glyph" viewBox="-54 -54 108 108" aria-hidden="true"><path d=${t.frame.paths[e]} /></svg>`}function J(t,e,{x:n=0,y:s=0,scale:r=1,crowned:o=!1}={}){let a=(l,i,p)=>rt(t.frame.paths[l],{x:n,y:s+i*r},p*r);return $`<g class="t-pawn" data-color=${e}>
    <circle class="t-pawn-edge" cx=${n} cy=${s+3*r} r=${50*r} />
    <circle class="t-pawn-top" cx=${n} cy=${s-2*r} r=${46*r} />
    ${o?$`<path class="t-crown" d=${a("crown",-5,.8)} />`:c}
    <path class="t-emblem" d=${o?a(e,7,.3):a(e,-2,.54)} />
  </g>`}function k(t,e){return d`<svg class="t-pawn-icon" viewBox="-54 -52 108 108" aria-hidden="true">${J(t,e)}</svg>`}function I(t,e="done"){let[n,s]=[0,1].map(r=>Math.max(...t.map(o=>o[r]))+1);return d`<svg class="t-shape" data-stand=${e} viewBox="0 0 ${s} ${n}" aria-hidden="true"
    style="--t-wide: ${s}; --t-high: ${n}">
    ${t.map(([r,o])=>$`<circle cx=${o+.5} cy=${r+.5} r=".4" />`)}</svg>`}function P(t){let[e,n]=t==="JK"?["","joker"]:[t.slice(0,-1),t.slice(-1)];return{rank:e,suit:n,ink:n==="joker"?"joker":"HD".includes(n)?"red":"black"}}function O(t,e){let{rank:n,suit:s}=P(e);return n?t.say("card_name",{rank:t.frame.words[`rank_${n}`]??n,suit:t.say(`suit_${s}`)}):t.say("joker")}function Rt(t,e,n=O(t,e)){let{rank:s,suit:r,ink:o}=P(e);return d`<span class="t-small-card" data-ink=${o} role="img" aria-label=${n} title=${n}
    >${s}${F(t,r)}</span>`}var ce=[2e3,1e3,500,200,50];function pe(t){let{scene:e,ui:n}=t,s=n.playing&&e.botToMove?`${e.revision}/${n.speed}`:"";t.schedule("bots",s,ce[n.speed-1],()=>t.send({type:"bots"}))}function de(t){let{ui:e,scene:n}=t,s=()=>t.send({type:"bots"});return n.botsOnly?d`<div class="t-row">
    ${m(t,e.playing?"pause":"play",()=>t.update({playing:!e.playing}),{main:!0})}
    ${m(t,"step",s,{enabled:!e.playing})}
    ${bt(t,e.speed,ce.length,r=>t.update({speed:r}))}
  </div>`:m(t,"play",s,{main:!0,text:t.say("let_bots_move")})}function ot(t,e){let n=s=>()=>queueMicrotask(()=>t.update({preview:s}));return{on:n(e),off:n([])}}function sn(t,e,n){let s=e.map(p=>({name:p,...Z(t.frame,p)})),[r,o]=[s.map(({x:p})=>p),s.map(({y:p})=>p)],[a,l]=[Math.min(...r)-38,Math.min(...o)-38],i=n.flatMap(p=>p.squares);return d`<svg viewBox="${a} ${l} ${Math.max(...r)+38-a} ${Math.max(...o)+38-l}" aria-hidden="true">
    ${s.map(({name:p,x:h,y:u})=>$`<circle cx=${h} cy=${u} r="20" ?data-taken=${i.includes(p)} />`)}
    ${n.map(({outline:p})=>$`<path d=${p} />`)}</svg>`}function ue(t,{options:e,side:n,more:s}){let r=[...new Set(e.flat().flatMap(o=>o.squares))];return d`<div class="t-choice" role="group" aria-label=${t.say("choose_crowning")} data-color=${n}>
    <div class="t-heading"><strong>${t.say("choose_crowning")}</strong>
      ${m(t,"cancel",()=>t.send({type:"undo"}))}</div>
    <div class="t-options">${e.map((o,a)=>{let{on:l,off:i}=ot(t,o.map(p=>p.outline));return d`<button type="button" class="t-button" data-choice=${a} @pointerenter=${l} @focus=${l}
        @pointerleave=${i} @click=${b(()=>t.send({type:"choose",option:a}))}>
        ${sn(t,r,o)}<span>${o.map(p=>p.squares.join(" ")).join(" + ")}</span>
      </button>`})}</div>
    ${s?d`<p class="t-help">${t.say("more_crownings")}</p>`:c}
  </div>`}function Dt(t,e,n){let{hand:s,choice:r,panel:o}=t.scene,a=s?.cards[e];if(!a||!s.playable||r||o==="editor")return;if(t.ui.picked===e){t.update({picked:null,note:null});return}let l=a.dead?"dead_card":a.targets.length>2?"pick_any_square":"pick_square",i=t.say(l,{card:O(t,a.card),squares:a.targets.join(` ${t.say("or")} `)}),p=n?a.targets[0]??null:null;t.update({picked:e,picking:!1,hover:p,note:{text:i,tone:a.dead?"warning":"plain"}}),n&&a.swap?t.focus(`[data-swap="${a.card}"]`):n&&a.targets.length&&t.focus(`[data-square="${a.targets[0]}"]`)}function he({scene:t}){return!!(!t.botToMove&&(t.hand||t.curtain&&t.showHands!=="private"))}function Ut(t){if(!he(t)||t.scene.autoCall)return;let e=!t.ui.called;t.update({called:e,note:e?{text:t.say("called"),tone:"good"}:null})}function rn(t,e,{card:n,dead:s,swap:r},o){let{rank:a,suit:l,ink:i}=P(n),p=O(t,n);return d`<div class="t-slot">
    <button type="button" class="t-card" data-card=${n} data-ink=${i} ?data-dead=${s}
      ?data-hinted=${t.scene.hint?.card===n} aria-pressed=${t.ui.picked===o}
      aria-disabled=${e.playable?c:"true"} aria-label=${s?`${p}, ${t.say("dead")}`:p}
      @click=${h=>h.detail>1||Dt(t,o,h.detail===0)}>
      <span class="t-rank">${a||t.say("joker")}</span>${F(t,l)}
      ${s?d`<span class="t-dead">${t.say("dead")}</span>`:c}
    </button>
    ${r?d`<button type="button" class="t-button t-swap" data-action="swap" data-swap=${n}
            aria-label=${t.say("swap_card",{card:p})}
            @click=${b(()=>t.send({type:"move",move:`swap ${n}`}))}>${t.say("swap")}</button>`:c}
  </div>`}function on(t,e){let{scene:n}=t,s=t.say("hand_of",{name:n.seats?.[e.seat].name??""}),r=n.mode==="game"&&(n.projector||n.showHands==="private");return d`
    ${n.freePlay?d`<p class="t-help">${t.say("free_play")}</p>`:d`<div class="t-hand-title"><span>${s}</span>
            ${r?m(t,"hide_hand",()=>t.send({type:"curtain",closed:!0})):c}</div>
          <div class="t-hand" role="group" aria-label=${s} data-color=${n.seats?.[e.seat].side??""}>
            ${e.cards.map((o,a)=>rn(t,e,o,a))}</div>`}
    ${e.forced.map(o=>m(t,o==="pass"?"pass":"swap",b(()=>t.send({type:"move",move:o})),{main:!0}))}`}function an(t,e){let n=b(()=>t.send({type:"curtain",closed:!1}));return d`<div class="t-hand t-curtain">
    ${Array.from({length:5},()=>d`<div class="t-card" data-back></div>`)}
    ${e?m(t,"show_hand",n,{main:!0,text:t.say("show_hand_of",{name:e})}):c}
  </div>`}function ln(t){return d`<button type="button" class="t-call" data-action="touche" title=${t.say("call_help")}
    aria-pressed=${t.ui.called} aria-disabled=${he(t)?c:"true"} aria-keyshortcuts="T"
    @click=${b(()=>Ut(t))}>
    <strong>${t.say("call")}</strong><small>${t.say(t.ui.called?"called":"call_help")}</small></button>`}function cn(t,{winner:e,text:n}){return d`<div class="t-result" data-color=${e??c}>
    ${e?k(t,e):c}<strong>${n}</strong>
    ${t.scene.mode==="game"?d`<div class="t-row">
            ${m(t,"next_round",b(()=>t.send({type:"next_round"})),{main:!0})}
            ${pn(t)}</div>`:c}
  </div>`}function pn(t){let e=t.scene.nextLevel;return e?m(t,"next_level",b(()=>t.send({type:"next_round",level:e}))):c}function me(t){let{scene:e}=t;if(e.result)return cn(t,e.result);if(e.choice)return ue(t,e.choice);let n=e.mode!=="replay"&&!e.autoCall&&!e.botsOnly&&!e.botToMove,s=e.hand&&!e.freePlay&&n;return d`<div class="t-play">
    ${e.hand?on(t,e.hand):e.freePlay?c:an(t,e.curtain)}
    ${s?d`<p class="t-help">${t.say("how_to_move")}</p>`:c}
    ${n?ln(t):c} ${e.botToMove?de(t):c}
  </div>`}function X({scene:t,ui:e}){return!e.picking&&(t.mode==="pad"||t.panel==="editor"&&e.brush!=="crown")}function at({scene:t,ui:e}){let{hand:n}=t;return!n||t.choice||t.panel==="editor"||e.picking?[]:t.freePlay?n.captures:e.picked===null?n.direct:n.cards[e.picked].targets}function At(t,e){let{scene:n,ui:s}=t;return!s.called&&!n.autoCall&&!!n.hand?.captures.includes(e)&&at(t).includes(e)}function Lt({frame:t,scene:e,ui:n},s){let r=e.mode==="pad"?"red":n.brush,o=xt[Number(e.pawns[t.squares.findIndex(({name:a})=>a===s)])];return r==="erase"||r===o?null:r}function kt(t,e){let{scene:n,ui:s}=t;if(!(n.mode==="replay"||n.choice)){if(s.picking)t.send({type:"select",square:e});else if(X(t))t.send({type:"paint",side:Lt(t,e),squares:[e]});else if(n.panel==="editor")t.update({crownAt:e});else if(!n.replying){let r=s.picked===null?null:n.hand?.cards[s.picked].card;t.send({type:"move",square:e,card:r,call:s.called})}}}async function dn(t,e){let n=e.files?.[0];n&&(B(t),n.size>t.frame.largestFile?t.update({note:{text:t.say("file_too_large"),tone:"error"}}):t.send({type:"open",name:n.name},[await n.arrayBuffer()]))}function $e(t){let{scene:e,frame:n}=t,s=(l,i,p)=>m(t,l,()=>{B(t),i()},{pressed:p}),r=l=>s(l,()=>t.setOption("panel",e.panel===l?null:l),e.panel===l),o=()=>t.root.querySelector("[type=file]")?.click(),a=e.mode==="game";return d`<div class="t-menu">
    ${a?d`${m(t,"new_game",()=>it(t,"new"))}
          ${s("save",()=>t.send({type:"save"}))} ${m(t,"open",o)}
          <input type="file" accept=".json,application/json" hidden
            @change=${l=>dn(t,l.target)}>
          ${s("export",()=>t.send({type:"export"}))}
          <hr>${["moves","editor","analysis"].map(r)}
          ${s("threats",()=>t.setOption("threats",!e.threats),!!e.threats)}<hr>`:c}
    ${e.mode==="puzzle"?c:s("pick_squares",()=>t.update({picking:!t.ui.picking}),t.ui.picking)}
    ${e.drawings?.length?s("clear_drawings",()=>t.send({type:"clear_drawings"})):c}
    ${s("projector",()=>t.projector.toggle(),!!e.projector)}
    ${S(t.say("language"),"language",n.language,Object.entries(n.languages),l=>t.setOption("language",l))}
  </div>`}function qt(t){return{level:String(t.level??""),showHands:t.showHands??"turn",autoCall:!!t.autoCall,freePlay:!!t.freePlay,seats:(t.seats??[]).map(({given:e,bot:n})=>({name:e,bot:n}))}}function lt(t,e,n){t.update({draft:{...e,...n}})}function zt(t,e,n){return n.map(s=>[s,t.say(e+s)])}function un(t,e,n){let s=e.seats[n],r=t.say("seat_n",{n:n+1}),o=l=>lt(t,e,{seats:e.seats.with(n,{...s,...l})}),a=[...t.scene.bots??[],...t.scene.seats?.[n]?.bot==="custom"?["custom"]:[]];return d`<div class="t-row">
    ${k(t,t.frame.seating[e.seats.length][n])}
    <input type="text" name="name${n}" maxlength="40" aria-label="${r}: ${t.say("name")}"
      placeholder=${t.say("name")} .value=${Y(s.name)}
      @input=${l=>o({name:l.target.value})}>
    ${S(`${r}: ${t.say("played_by")}`,`bot${n}`,s.bot,[["",t.say("person")],...zt(t,"bot_",a)],l=>o({bot:l}),!0)}
  </div>`}function fe(t){let{frame:e,scene:n}=t,s=t.ui.draft??qt(n),r=Object.keys(e.seating).map(p=>[p,p]),o=zt(t,"level_",e.levels);n.level===null&&o.unshift(["",t.say("own_goal")]);let a=p=>lt(t,s,{seats:Array.from({length:Number(p)},(h,u)=>s.seats[u]??{name:"",bot:""})}),l=(p,h)=>d`<label class="t-field"><input type="checkbox" name=${p} .checked=${s[p]}
    @change=${()=>lt(t,s,{[p]:!s[p]})}><span>${t.say(h)}</span></label>`,i=()=>{B(t),t.focus(),t.send({type:"new_game",...s,level:s.level||null})};return d`<div class="t-form">
    <div class="t-row">
      ${S(t.say("players"),"players",String(s.seats.length),r,a)}
      ${S(t.say("level"),"level",s.level,o,p=>lt(t,s,{level:p}))}
    </div>
    ${s.seats.map((p,h)=>un(t,s,h))}
    ${S(t.say("hands"),"hands",s.showHands,zt(t,"hands_",["turn","all","private"]),p=>lt(t,s,{showHands:p}))}
    <div class="t-row">${l("autoCall","auto_call")} ${l("freePlay","free_play_option")}</div>
    <p class="t-help">${t.say("replaces_game")}</p>
    ${m(t,"start",i,{main:!0})}
  </div>`}function ge(t,e){return d`<div class="t-gallery" data-color="red">${t.map(({name:n,orientations:s})=>d`<div>
      <span class="t-row t-shapes">${e(s).map(r=>I(r))}</span>${n}</div>`)}</div>`}function hn(t,e){let n=t.scene.ownShapes;return n?.length?[t.say("own_goal_rule"),ge(n,s=>s)]:[e,ge(t.frame.shapes,s=>s.filter((r,o)=>o===0||o===s.length/2))]}function ye(t){return d`<div class="t-rules">${t.frame.rules.map(({title:e,text:n,shapes:s})=>d`<strong>${e}</strong><div>${s?hn(t,n):n}</div>`)}</div>`}var _e={menu:{title:"menu",content:$e},rules:{title:"rules",content:ye},new:{title:"new_game",content:fe}};function it(t,e){t.update({dialog:e,draft:e==="new"?qt(t.scene):null}),t.focus()}function B(t){let e=t.ui.dialog==="rules"?"rules":"menu";t.update({dialog:null}),t.focus(`[data-action="${e}"]`)}function xe(t){let e=t.ui.dialog;if(!e)return c;let n=t.say(_e[e].title);return d`<div class="t-backdrop" data-dialog=${e} @click=${r=>r.target===r.currentTarget&&r.detail<=1&&B(t)}>
    <div class="t-dialog" role="dialog" aria-label=${n} tabindex="0">
      <div class="t-heading"><strong>${n}</strong>${m(t,"close",()=>B(t),{icon:!0})}</div>
      ${_e[e].content(t)}
    </div>
  </div>`}var be={ArrowUp:[-1,0],ArrowDown:[1,0],ArrowLeft:[0,-1],ArrowRight:[0,1]},Ae={ArrowLeft:"back",ArrowUp:"back",ArrowRight:"forward",ArrowDown:"forward",Home:"first",End:"last"};function ke(t,e){let n=e.target,s=n.matches("input, textarea, select"),r=e.ctrlKey||e.metaKey||e.altKey,o=e.key==="Enter"&&e.shiftKey;(s?r&&e.key==="s":r||o)||(e.stopPropagation(),e.key==="Escape"?mn(t):!s&&!t.ui.dialog&&$n(t,e,n)&&e.preventDefault())}function mn(t){let{ui:e,scene:n}=t;e.dialog?B(t):n.choice?t.send({type:"undo"}):e.picked!==null||e.called||e.picking?t.update({picked:null,called:!1,picking:!1,note:null}):n.projector&&t.projector.toggle()}function $n(t,e,n){let{key:s}=e,r=n.dataset.square;if(s in Ae&&(n.closest(".t-moves")||t.scene.mode==="replay"))t.send({type:"go",to:Ae[s]});else if(s in be)r?gn(t,r,be[s]):t.focus();else{if(e.repeat)return s!=="Tab";if(r&&(s==="Enter"||s===" "))kt(t,r);else if(/^[1-5]$/.test(s))Dt(t,Number(s)-1,!0);else return fn(t,s.toLowerCase(),r)}return!0}function fn(t,e,n){if(e==="t")Ut(t);else if(e==="u"&&t.scene.canUndo)t.send({type:"undo"});else if(e==="r"&&t.scene.canRedo)t.send({type:"redo"});else if(e==="s"&&n)t.send({type:"select",square:n});else if(e==="m"&&n)t.send({type:"draw",squares:[n]});else return!1;return!0}function gn(t,e,[n,s]){let{squares:r}=t.frame,o=r.findIndex(h=>h.name===e),{row:a,column:l}=r[o],p=(n+s>0?r.slice(o+1):r.slice(0,o).reverse()).find(h=>n?h.column===l:h.row===a);p&&t.focus(`[data-square="${p.name}"]`)}function Me({scene:t}){return t.comment?d`<p class="t-comment" tabindex="0">${t.comment}</p>`:c}function Se({scene:{overlay:t}}){return t?d`<div class="t-note t-legend">
    ${t.label?d`<strong>${t.label}</strong>`:c}
    <span>${t.low}</span>
    <span class="t-scale" style="background: linear-gradient(90deg, ${t.scale.join(", ")})"></span>
    <span>${t.high}</span>
  </div>`:c}function Te({scene:{watch:t}}){return t?d`<div class="t-note t-watch" data-watch aria-live="polite" data-tone=${t.failed?"error":"plain"}>
    <code>${t.name}(mask)</code><span>${t.text}</span>
  </div>`:c}function yn(t,e,n){let{scene:s}=t,r=n===s.turn&&!s.result,o=t.say("pile_n",{n:e.pile}),a=e.bot&&t.say(`bot_${e.bot}`);return d`<div class="t-seat" data-seat=${n} aria-current=${r?"true":c}>
    ${k(t,e.side)}
    <span class="t-name" title=${e.name}>${e.name}${a?d` <small>${a}</small>`:c}</span>
    ${r?d`<span class="t-to-move">${t.say("to_move")}</span>`:c}
    ${s.freePlay?c:d`<span class="t-pile" role="img" aria-label=${o} title=${o}>${e.pile}</span>${_n(t,e)}`}
  </div>
  ${e.cards&&n!==s.hand?.seat?d`<div class="t-open-hand" role="group" aria-label=${t.say("hand_of",{name:e.name})}>
          ${e.cards.map(l=>Rt(t,l))}</div>`:c}`}function _n(t,{discard:e}){return e?Rt(t,e,t.say("top_discard",{card:O(t,e)})):d`<span class="t-small-card" data-empty role="img" aria-label=${t.say("no_discard")}></span>`}function xn(t,{slots:e,done:n,goal:s,score:r}){let a=[...new Set(e.filter(i=>i.stand==="wanted").map(i=>i.name))].join(` ${t.say("or")} `),l=a?t.say("goal_progress",{done:n,goal:s,shapes:a}):t.say("goal_reached");return d`<div class="t-progress">
    <span class="t-goal" role="img" aria-label=${l} title=${l} ?data-many=${e.length>5}>
      ${e.map(({cells:i,stand:p,times:h})=>d`<span>${I(i,p)}${h>1?`\xD7${h}`:""}</span>`)}<b>${n}/${s}</b></span>
    <span class="t-score" title=${t.say("rounds_won")}>${t.say("score_n",{n:r})}</span>
  </div>`}function Ce(t){let{sides:e=[],seats:n=[],turn:s=0,result:r}=t.scene,o=r?r.winner:n[s].side;return d`<div class="t-sides" ?data-crowded=${n.length>2}>${e.map(a=>d`<div class="t-side" data-color=${a.side} ?data-active=${a.side===o}>
      ${n.map((l,i)=>l.side===a.side?yn(t,l,i):c)}
      ${xn(t,a)}
    </div>`)}</div>`}function bn(t){let{scene:e}=t;return[m(t,"undo",()=>t.send({type:"undo"}),{icon:!0,enabled:!!(e.canUndo||e.choice)}),m(t,"redo",()=>t.send({type:"redo"}),{icon:!0,enabled:!!e.canRedo}),m(t,"hint",()=>t.send({type:"hint"}),{enabled:!!e.hand?.playable})]}function Ee(t){let{scene:e}=t,n=e.round&&e.round>1?t.say("round_n",{n:e.round}):"";return d`<div class="t-toolbar">
    <div class="t-title"><strong>Touché</strong><span>${[e.title,n].filter(Boolean).join(" \xB7 ")}</span></div>
    ${e.mode==="game"?bn(t):c}
    ${e.mode==="pad"?m(t,"clear",()=>t.send({type:"clear"})):m(t,"rules",()=>it(t,"rules"))}
    ${e.projector?m(t,"leave_projector",()=>t.projector.toggle(),{icon:!0}):c}
    ${e.mode!=="replay"?m(t,"menu",()=>it(t,"menu"),{icon:!0}):e.projector?c:m(t,"projector",()=>t.projector.toggle())}
  </div>`}var An={},ct=H(class extends M{constructor(){super(...arguments),this.ot=An}render(t,e){return e()}update(t,[e,n]){if(Array.isArray(e)){if(Array.isArray(this.ot)&&this.ot.length===e.length&&e.every((s,r)=>s===this.ot[r]))return x}else if(this.ot===e)return x;return this.ot=Array.isArray(e)?Array.from(e):e,this.render(e,n)}});var v=H(class extends M{constructor(){super(...arguments),this.key=c}render(t,e){return this.key=t,e}update(t,[e,n]){return e!==this.key&&(W(t),this.key=e),n}});var Be=(t,e,n)=>{let s=new Map;for(let r=e;r<=n;r++)s.set(t[r],r);return s},He=H(class extends M{constructor(t){if(super(t),t.type!==E.CHILD)throw Error("repeat() can only be used in text expressions")}dt(t,e,n){let s;n===void 0?n=e:e!==void 0&&(s=e);let r=[],o=[],a=0;for(let l of t)r[a]=s?s(l,a):a,o[a]=n(l,a),a++;return{values:o,keys:r}}render(t,e,n){return this.dt(t,e,n).values}update(t,[e,n,s]){let r=le(t),{values:o,keys:a}=this.dt(e,n,s);if(!Array.isArray(r))return this.ut=a,o;let l=this.ut??=[],i=[],p,h,u=0,f=r.length-1,g=0,_=o.length-1;for(;u<=f&&g<=_;)if(r[u]===null)u++;else if(r[f]===null)f--;else if(l[u]===a[g])i[g]=j(r[u],o[g]),u++,g++;else if(l[f]===a[_])i[_]=j(r[f],o[_]),f--,_--;else if(l[u]===a[_])i[_]=j(r[u],o[_]),G(t,i[_+1],r[u]),u++,_--;else if(l[f]===a[g])i[g]=j(r[f],o[g]),G(t,r[u],r[f]),f--,g++;else if(p===void 0&&(p=Be(a,g,_),h=Be(l,u,f)),p.has(l[u]))if(p.has(l[f])){let A=h.get(a[g]),Q=A!==void 0?r[A]:null;if(Q===null){let Kt=G(t,r[u]);j(Kt,o[g]),i[g]=Kt}else i[g]=j(Q,o[g]),G(t,r[u],Q),r[A]=null;g++}else yt(r[f]),f--;else yt(r[u]),u++;for(;g<=_;){let A=G(t,i[_+1]);j(A,o[g]),i[g++]=A}for(;u<=f;){let A=r[u++];A!==null&&yt(A)}return this.ut=a,W(t,i),x}});var je=[1500,900,500,300,150,70,25];function pt({ui:t},e){let n=e.responses[t.scan.orientation],s=n.flat(),r=Math.min(t.scan.step,s.length-1),o=n[0]?.length||1;return{response:n,scores:s,step:r,width:o,row:Math.floor(r/o),column:r%o}}function w(t,e){t.update({scan:{...t.ui.scan,...e}})}function Ne(t){let{scan:e}=t.scene,{playing:n,speed:s,id:r,orientation:o}=t.ui.scan;if(!e||!n){t.schedule("scan","",0,()=>{});return}let{scores:a,step:l}=pt(t,e),i=je[s-1]*(a[l]===e.size?4:1);t.schedule("scan",[r,o,l,s].join(),i,()=>w(t,l+1<a.length?{step:l+1}:{playing:!1}))}function Ie(t,e){let{scores:n,step:s,row:r,column:o}=pt(t,e);if(!n.length)return c;let a=e.kernels[t.ui.scan.orientation],[l,i]=[0,1].map(p=>(Math.max(...a.map(h=>h[p]))+1)*60);return $`<g class="t-window" data-window="${r} ${o}" ?data-match=${n[s]===e.size}
    transform="translate(${o*60} ${r*60})">
    <rect class="t-casing" width=${i} height=${l} rx="9" /><rect class="t-line" width=${i} height=${l} rx="9" />
    ${a.map(([p,h])=>{let u=e.mask[r+p][o+h]==="1";return $`<g data-hit=${u} transform="translate(${h*60} ${p*60})">
        <rect x="4" y="4" width="52" height="52" rx="6" /><circle cx="43" cy="43" r="12" />
        <path d=${u?"m37 43 4 5 8-9":"m38 38 10 10m0-10-10 10"} /></g>`})}</g>`}function kn(t,e){let{response:n,scores:s,step:r,width:o}=pt(t,e);return d`<svg class="t-response" viewBox="0 0 ${o*20} ${n.length*20}" role="img"
    aria-label=${t.say("response")}>${s.map((a,l)=>{let i=l<=r;return $`<g transform="translate(${l%o*20} ${Math.floor(l/o)*20})"
        data-score=${i?a:c} ?data-match=${i&&a===e.size} ?data-here=${l===r}
        style="--t-heat: ${Math.round(100*a/e.size)}%" @click=${()=>w(t,{step:l,playing:!1})}>
        <rect x="1" y="1" width="18" height="18" rx="3" /><text x="10" y="15">${i?a:""}</text></g>`})}</svg>`}function Mn(t,e){let{scores:n,step:s}=pt(t,e),{playing:r,speed:o}=t.ui.scan,a=s>=n.length-1,l=n.indexOf(e.size,s+1),i=h=>()=>w(t,{step:h,playing:!1}),p=()=>w(t,{playing:!r,step:a?0:s});return d`<div class="t-row">
      ${m(t,"back",i(s-1),{icon:!0,enabled:s>0})}
      ${m(t,r?"pause":"play",p,{icon:!0,main:!0})}
      ${m(t,"forward",i(s+1),{icon:!0,enabled:!a})}
      ${m(t,"next_match",i(l),{enabled:l>=0})}
      ${bt(t,o,je.length,h=>w(t,{speed:h}))}
    </div>`}function Pe(t,e){let{scores:n,step:s,row:r,column:o}=pt(t,e),a=n.slice(0,s+1).filter(h=>h===e.size).length,l=e.kernels.map((h,u)=>d`<button type="button" class="t-button" data-orientation=${u}
      aria-pressed=${u===t.ui.scan.orientation} aria-label=${t.say("orientation_n",{n:u})}
      title=${t.say("orientation_n",{n:u})}
      @click=${()=>w(t,{orientation:u,step:0})}>${I(h)}</button>`),i=d`<div class="t-row t-kernels" role="group" aria-label=${t.say("kernel")}>${l}</div>
    ${n.length?d`${Mn(t,e)}
          <p class="t-tally" aria-live=${t.ui.scan.playing?"off":"polite"}>
            <strong>${t.say("window_score",{row:r,column:o,score:n[s],size:e.size})}</strong>
            ${n[s]===e.size?d`<mark>${t.say("match")}</mark>`:c}
            <span>${t.say("matches_so_far",{n:a})}</span></p>
          ${kn(t,e)}`:d`<p class="t-help">${t.say("no_fit")}</p>`}`,p=()=>t.send({type:"close_scan"});return N(t,"scanner",`${t.say("scanner")}: ${e.name}`,i,{close:p})}function dt(t){return $`<path class="t-casing" d=${t} /><path class="t-line" d=${t} />`}function Oe(t){let{scene:e,ui:n,frame:s}=t,r=({side:o,squares:a,outline:l,bridges:i})=>$`<g class="t-figure" data-figure=${a.join(" ")} data-color=${o}>
      <path class="t-bridges" d=${i} />${dt(l)}</g>`;return $`
    ${He(e.figures,({side:o,outline:a})=>o+a,r)}
    ${e.threats?.map(({side:o,square:a,outline:l})=>$`<g class="t-threat" data-threat=${a} data-color=${o}>
        ${dt(l)}<g transform="${_t(s,a)} translate(${Sn(o)}) scale(.24)">${J(t,o)}</g></g>`)}
    <g data-layer="marks">${e.marks?.map(o=>Tn(o))}${e.marks?.map(o=>Cn(t,o))}</g>
    ${e.hint?En(t,e.hint):c}
    ${n.preview.map(o=>$`<g class="t-preview">${dt(o)}</g>`)}
    ${e.scan?Ie(t,e.scan):c}
    <g data-layer="drawings">${[...e.drawings??[],...n.arrow?[n.arrow]:[]].map(o=>Bn(t,o))}</g>
    ${v(e.revision,Hn(t))}
    ${n.hover&&At(t,n.hover)?Re(t,n.hover,t.say("call_first"),-44,"t-warning"):c}`}function Sn(t){return{red:"-18 17",blue:"18 17"}[t]??"18 -17"}function Tn({squares:t,outline:e,color:n}){return $`<g class="t-mark" data-mark=${t.join(" ")} style="color: ${n}">${dt(e)}</g>`}function Cn(t,{squares:e,label:n}){if(!n)return c;let[s,r]=[...n].length<=2?[21,21]:[0,34];return $`<g transform="translate(${s} 0)">${Re(t,e[e.length-1],n,r,"")}</g>`}function Re(t,e,n,s,r){let{x:o,y:a}=Z(t.frame,e),l=14+12*[...n].length,i=Math.max(l/2-24,Math.min(o,t.frame.columns.length*60+24-l/2));return $`<g class="t-tag ${r}" transform="translate(${i} ${a+s})">
    <rect x=${-l/2} y="-13" width=${l} height="26" rx="13" /><text y="7">${n}</text></g>`}function En(t,{square:e,outline:n}){return $`<g class="t-hint" data-hint=${e??""}><path class="t-line" d=${n} />
    ${e?$`<circle transform=${_t(t.frame,e)} r="35" />`:c}</g>`}function Bn(t,e){let[n,s]=e.map(a=>Z(t.frame,a));if(!s)return $`<circle class="t-drawing" data-drawing=${e[0]} cx=${n.x} cy=${n.y} r="26" />`;let r=Math.hypot(s.x-n.x,s.y-n.y),o=Math.atan2(s.y-n.y,s.x-n.x)*180/Math.PI;return $`<path class="t-arrow" data-drawing=${e.join(" ")} transform="translate(${n.x} ${n.y}) rotate(${o})"
    d="M8-6H${r-28}V-17L${r} 0L${r-28} 17V6H8Z" />`}function Hn(t){let{last:e,choice:n}=t.scene;if(!e||n)return c;let s=_t(t.frame,e.square);return e.forgot?$`<g class="t-forgot" transform=${s}>${dt("M-13-5L13 21M13-5L-13 21")}</g>`:e.captured?$`<g transform="${s} translate(0 8) scale(.375)"><g class="t-thrown">${J(t,e.captured)}</g></g>`:c}var De=2,Ft=new WeakMap;function Mt(t){return t.target.closest("[data-square]")?.getAttribute("data-square")??null}function Vt(t){let e=t.currentTarget;return new DOMPoint(t.clientX,t.clientY).matrixTransform(e.getScreenCTM()?.inverse())}function jn(t,e){let{stroke:n}=t.ui,s=Ft.get(t)??e;if(Ft.set(t,e),!n)return;let r=Math.ceil(Math.hypot(e.x-s.x,e.y-s.y)/6),o=new Set(n.squares);for(let a=1;a<=r;a++){let l={x:s.x+(e.x-s.x)*a/r,y:s.y+(e.y-s.y)*a/r},p=Math.hypot(l.x%60-60/2,l.y%60-60/2)<60/2&&Ot(t.frame,l);p&&o.add(p)}o.size>n.squares.length&&t.update({stroke:{...n,squares:[...o]}})}function Ue(t,e){let{ui:n}=t;if(e===n.pointerAt)return;let s=at(t).some(r=>[e,n.pointerAt,n.hover].includes(r));n.pointerAt=n.hover=e,s&&t.draw()}function Le(t){let{ui:e}=t;return{click(n){let s=Mt(n);s&&(n.shiftKey?t.send({type:"select",square:s}):(X(t)?n.detail===0:e.picking||n.detail<=1)&&kt(t,s))},down(n){let s=Mt(n);if(!(!s||!n.isPrimary)&&((n.shiftKey||n.button===De)&&(n.preventDefault(),t.focus(`[data-square="${s}"]`)),!n.shiftKey)){if(n.button===De&&t.scene.drawings)t.update({arrow:[s]});else if(n.button===0&&X(t))Ft.set(t,Vt(n)),t.update({stroke:{side:Lt(t,s),squares:[s]}});else return;n.currentTarget.setPointerCapture(n.pointerId)}},move(n){if(e.stroke&&!e.stroke.sent)jn(t,Vt(n));else if(e.arrow){let[s]=e.arrow,r=Ot(t.frame,Vt(n));r&&r!==e.arrow.at(-1)&&t.update({arrow:r===s?[s]:[s,r]})}else Ue(t,Mt(n))},up(){e.arrow?(t.send({type:"draw",squares:e.arrow}),t.update({arrow:null})):e.stroke&&!e.stroke.sent&&(e.stroke.sent=!0,t.send({type:"paint",side:e.stroke.side,squares:e.stroke.squares}))},cancel:()=>t.update({stroke:null,arrow:null}),leave:()=>Ue(t,null),focus(n){e.cursor=Mt(n),t.root.querySelector('[data-square][tabindex="0"]')?.setAttribute("tabindex","-1"),n.target.setAttribute("tabindex","0"),n.target.matches(":focus-visible")&&queueMicrotask(()=>t.update({hover:e.cursor}))},contextMenu(n){n.preventDefault(),n.stopPropagation()}}}var Nn="M4 34V23H14M46 23H56V34M56 45V56H46M14 56H4V45";function ze(t){let{frame:e,scene:n,ui:s}=t,r=new Set(n.figures.flatMap(p=>p.squares)),o=new Set(at(t)),a=new Map(n.marks?.flatMap(p=>p.squares.map(h=>[h,p.label||" "]))),l=e.squares.some(p=>p.name===s.cursor)?s.cursor:e.squares[0].name,i=[];return e.squares.forEach((p,h)=>{let{name:u}=p,f=xt[Number(n.pawns[h])];s.stroke?.squares.includes(u)&&(f=s.stroke.side??""),n.choice?.square===u&&(f=n.choice.side);let g=n.hand?.captures.includes(u)?"capture":n.hand?.claims.includes(u)?"claim":"place",[_,A]=n.overlay?.cells[u]??["",""],Q={side:f,crowned:!!f&&r.has(u),last:(n.choice??n.last)?.square===u,target:o.has(u)?g:"",lit:o.has(u)&&s.picked!==null,pointed:o.has(u)&&s.pointerAt===u,selected:!!n.selected?.includes(u),cursor:u===l,fill:_,number:A,marked:a.get(u)??""};i[p.row]??=[],i[p.row].push(ct([e,...Object.values(Q)],()=>In(t,p,Q)))}),i.filter(Boolean).map(p=>$`<g role="row">${p}</g>`)}function In(t,e,n){let{side:s,target:r,number:o}=n,a=!!(s||o),l=n.last||n.lit||n.pointed||n.selected||n.cursor,i={x:e.column*60,y:e.row*60};return $`<g class="t-square" role="gridcell" tabindex=${Y(n.cursor?0:-1)}
    aria-label=${Un(t,e,n)} aria-selected=${n.selected}
    data-square=${e.name} data-side=${s||c} data-color=${s||c} ?data-crowned=${n.crowned} ?data-last=${n.last}
    data-target=${r||c} data-lit=${n.lit?r:c} data-pointed=${n.pointed?r:c}
    ?data-joker=${e.card==="JK"}>
    <rect class="t-tile" x=${i.x} y=${i.y} width=${60} height=${60} rx="8"
      style=${n.fill&&!n.crowned?`fill: ${n.fill}`:c} />
    ${ct([t.frame,a],()=>e.card?On(t,i,e.card,a):c)}
    ${s?v(s,Pn(t,i,e,n)):c}
    ${o&&!(s&&o==="0")?Rn(i,e,n):c}
    ${r?Dn(i,r,!!o):c}
    ${l?$`<rect class="t-ring" x=${i.x+3} y=${i.y+3} width="54" height="54" rx="6" />`:c}
  </g>`}function Pn(t,{x:e,y:n},s,r){let[o,a]=s.card?[38.5,.375]:[29.5,.48];return J(t,r.side,{x:e+30,y:n+o,scale:a,crowned:r.crowned})}function On(t,{x:e,y:n},s,r){let{rank:o,suit:a,ink:l}=P(s),[i,p,h]=r?[47.5,12,.155]:o?[30,43,.23]:[30,31,.4];return $`<g class="t-face" data-ink=${l} ?data-small=${r}>
    <text x=${e+(r?5:30)} y=${n+(r?19:28)}>${o}</text>
    <path d=${rt(t.frame.paths[a],{x:e+i,y:n+p},h)} />
  </g>`}function Rn({x:t,y:e},{card:n},{side:s,number:r}){let o=s?56:n?48:38;return $`<text class="t-number" ?data-long=${r.length>4} x=${t+30} y=${e+o}>${r}</text>`}function Dn(t,e,n){let[s,r]=n?[33,13]:[50,50];return e==="capture"?$`<path class="t-sight" d=${rt(Nn,t)} />`:$`<circle class="t-dot" cx=${t.x+s} cy=${t.y+r} r="5.5" />`}function Un(t,{name:e,card:n},s){let r=n?t.say("pawn_of",{side:t.say(s.side)}):t.say("pawn");return[e,n==="JK"?t.say("joker_square"):n&&O(t,n),s.side?r:t.say("empty"),s.crowned&&t.say("crowned"),s.last&&t.say("last_move"),s.target&&t.say(s.target==="capture"?"capturable":"playable"),s.marked&&`${t.say("marked")} ${s.marked}`.trim(),s.number].filter(Boolean).join(", ")}function Ln({columns:t,rows:e,squares:n}){let s=!n[0].card,[r,o]=[t.length*60,e*60];return $`<rect class="t-felt" x=${-28} y=${-28} width=${r+56} height=${o+56} rx="22" />
    ${t.map((a,l)=>{let i=(l+.5)*60;return $`<text class="t-rim" x=${i} y="-8">${a}</text>
        <text class="t-rim" ?data-index=${s} x=${i} y=${o+20}>${s?l:a}</text>`})}
    ${Array.from({length:e},(a,l)=>{let i=(l+.5)*60+7;return $`<text class="t-rim" x="-14" y=${i}>${l+1}</text>
        <text class="t-rim" ?data-index=${s} x=${r+14} y=${i}>${s?l:l+1}</text>`})}`}function qe(t){let{frame:e,ui:n}=t,s=Le(t),r=[-28,-28,e.columns.length*60+56,e.rows*60+56];return d`<svg viewBox=${r.join(" ")} role="presentation" data-jp-suppress-context-menu
    data-tool=${X(t)?"paint":n.picking?"pick":c}
    @click=${s.click} @pointerdown=${s.down} @pointermove=${s.move} @pointerup=${s.up}
    @pointercancel=${s.cancel} @pointerleave=${s.leave} @contextmenu=${s.contextMenu}>
    <g aria-hidden="true">${ct([e],()=>Ln(e))}</g>
    <g role="grid" aria-multiselectable="true" aria-label=${t.say(e.squares[0].card?"board":"pad")}
      @focusin=${s.focus}>${ze(t)}</g>
    <g class="t-layers" aria-hidden="true">${Oe(t)}</g>
  </svg>`}function Ve(t){let e=t.scene.analysis?.map(({move:s,text:r,outline:o,chance:a})=>{let{on:l,off:i}=ot(t,[o]),p=Math.round(100*a);return d`<button type="button" class="t-chance" data-move=${s} @pointerenter=${l} @focus=${l}
      @pointerleave=${i} @click=${b(()=>t.send({type:"move",move:s}))}>
      <span>${r}</span><span class="t-bar"><span style="width: ${p}%"></span></span><span>${p}%</span>
    </button>`}),n=d`<p class="t-help">${t.say(e?"win_chance":"no_analysis")}</p>
    <div class="t-list">${e}</div>`;return N(t,"analysis",t.say("analysis"),n)}var Qt=40,zn={S:"\u2660",H:"\u2665",D:"\u2666",C:"\u2663"};function qn(t){let e=[...(t.scene.sides??[]).map(({side:n})=>n),"erase","crown"];return d`<div class="t-row" role="group" aria-label=${t.say("brush")}>${e.map(n=>d`<button type="button" class="t-button" data-brush=${n} aria-pressed=${t.ui.brush===n}
      aria-label=${t.say(n)} @click=${()=>t.update({brush:n,crownAt:null,picking:!1})}>
      ${n==="erase"||n==="crown"?t.say(n):k(t,n)}</button>`)}</div>`}function Vn(t){let{crownAt:e}=t.ui,n=(t.scene.standing??[]).filter(({squares:s})=>!e||s.includes(e));return n.length?d`<div class="t-list">${n.slice(0,Qt).map(({side:s,shape:r,squares:o,outline:a,crowned:l})=>{let{on:i,off:p}=ot(t,[a]);return d`<button type="button" class="t-step" data-placement=${o.join(" ")} aria-pressed=${l}
      @pointerenter=${i} @focus=${i} @pointerleave=${p} @click=${()=>t.send({type:"crown",side:s,squares:o})}>
      ${k(t,s)}${r} ${o.join(" ")}${l?F(t,"crown"):c}</button>`})}${n.length>Qt?t.say("more_moves",{n:n.length-Qt}):c}</div>`:d`<p class="t-help">${t.say("nothing_stands")}</p>`}function Fn(t){let{scene:e,frame:n}=t;if(e.curtain)return m(t,"show_hand",()=>t.send({type:"curtain",closed:!1}));let s=e.hand?.cards.map(({card:o})=>o)??[],r=n.cards.map(o=>{let{rank:a,suit:l}=P(o);return[o,a?a+zn[l]:o]});return d`<div class="t-row t-hand-editor">${s.map((o,a)=>{let l=i=>t.send({type:"set_hand",cards:s.with(a,i)});return S(t.say("card_n",{n:a+1}),`card${a}`,o,r,l,!0)})}</div>`}function Fe(t){let{scene:e,ui:n}=t,s=(e.seats??[]).map((o,a)=>[String(a),o.name]),r=d`${qn(t)}
    <p class="t-help">${t.say(n.brush==="crown"?"crown_help":"editing")}</p>
    ${n.brush==="crown"?Vn(t):c}
    ${S(t.say("turn"),"turn",String(e.turn),s,o=>t.send({type:"set_turn",seat:Number(o)}))}
    ${Fn(t)}
    ${m(t,"play_on",()=>t.setOption("panel",null),{main:!0})}`;return N(t,"editor",t.say("editor"),r)}function Ke(t){let e=t.root.querySelector(".t-list"),n=e?.querySelector("[aria-current]");if(!e||!n)return;let[s,r]=[e.getBoundingClientRect(),n.getBoundingClientRect()];(r.top<s.top||r.bottom+r.height>s.bottom)&&(e.scrollTop+=r.top-s.top-s.height/2)}function Qe(t,{id:e,number:n,text:s,side:r,crowns:o,variation:a}){let l=e===t.scene.moves?.current;return d`<button type="button" class="t-step" tabindex=${a?0:-1} data-node=${e} ?data-variation=${a}
    aria-current=${l?"step":c} @click=${()=>{t.focus(".t-list"),t.send({type:"go",to:e})}}>
    ${n?d`<small>${n}</small>`:c}${r?k(t,r):c}${s}
    ${o?F(t,"crown"):c}
    ${a?d`<span class="t-spoken">${t.say("variation")}</span>`:c}</button>`}function Qn(t,{current:e,comment:n,rows:s}){let r=t.ui.deleting===e,o=b(()=>r?t.send({type:"delete",node:e}):t.update({deleting:e})),a=i=>t.send({type:"comment",node:e,text:i.target.value}),l=d`<textarea name="comment" rows="1" maxlength="10000" aria-label=${t.say("comment")}
    placeholder=${t.say("comment")} .value=${n} @change=${a}></textarea>`;return d`<div class="t-changes">
    ${v(e,l)}
    ${m(t,"promote",()=>t.send({type:"promote",node:e}),{icon:!0})}
    ${m(t,"delete",o,{icon:!r,main:r,enabled:e!==s[0].id,text:t.say(r?"really_delete":"delete")})}
  </div>`}function Ge(t){let{moves:e,mode:n}=t.scene;if(!e)return c;let[s,r]=[e.rows[0].id===e.current,e.rows.at(-1)?.id===e.current],a=Object.entries({first:s,back:s,forward:r,last:r}).map(([i,p])=>m(t,i,()=>t.send({type:"go",to:i}),{icon:!0,enabled:!p})),l=d`
    <div class="t-list" tabindex="0" role="group" aria-label=${t.say("moves")}>
      ${e.earlier?"\u2026":c}
      ${e.rows.map(i=>d`${Qe(t,i)}
          ${i.note?d`<em>${i.note}</em>`:c}
          ${i.others.length?d`<div class="t-others">${t.say("or")} ${i.others.map(p=>Qe(t,p))}</div>`:c}`)}
      ${e.later?"\u2026":c}
    </div>
    ${n==="game"?Qn(t,e):c}`;return N(t,"moves",t.say("moves"),l,{tools:a,close:n==="game"?void 0:null})}function We(t,{number:e,count:n,difficulty:s,prompt:r,solved:o,found:a,shape:l}){let i=p=>b(()=>t.send({type:"puzzle",index:p}));return d`<div class="t-panel t-puzzle" ?data-solved=${o[e]}>
    <div class="t-heading"><strong>${t.say(n>1?"puzzle_n":"puzzle",{n:e+1,count:n})}</strong>
      <small>${t.say("difficulty_n",{n:s})} · ${t.say("solved_n",{n:o.filter(Boolean).length})}</small>
    </div>
    <p class="t-prompt">${r}</p>
    ${l?d`<div class="t-row t-shapes" data-color="red">${l.map(p=>I(p))}</div>`:c}
    ${a?d`<strong>${t.say("found_n",{n:a[0],count:a[1]})}</strong>`:c}
    <div class="t-row">
      ${n>1?m(t,"previous_puzzle",i(e-1),{enabled:e>0}):c}
      ${m(t,"again",i(e))}
      ${n>1?m(t,"next_puzzle",i(e+1),{enabled:e+1<n,main:o[e]}):c}
    </div>
  </div>`}var Kn={moves:Ge,editor:Fe,analysis:Ve};function Gn(t){let{scene:e,ui:n}=t;return e.status.tone!=="error"&&n.hover&&At(t,n.hover)?{text:t.say("warn_call"),tone:"warning"}:n.note??e.status}function Ye(t){let{scene:e,ui:n,frame:s}=t,{text:r,tone:o}=Gn(t),a=e.panel?Kn[e.panel](t):c,l=56/60,i=!!(e.panel||e.scan),p=e.seats?.some(u=>u.cards)&&e.seats.length>2,h=!!(i||p||e.comment||e.overlay||e.watch||n.picking);return d`
    ${n.disconnected?d`<p class="t-banner" role="alert">${t.say("kernel_gone")}</p>`:c}
    <div class="t-page" ?data-panel=${i} ?data-tight=${h}
      ?data-wide=${s.columns.length>Math.max(14,1.5*s.rows)} ?inert=${!!n.dialog||n.disconnected}
      style="--t-aspect: ${(s.columns.length+l)/(s.rows+l)}; --t-rows: ${s.rows+l}">
      ${Ee(t)}
      <div class="t-board">${qe(t)}</div>
      <div class="t-beside">
        <div class="t-table">
          ${e.puzzle?We(t,e.puzzle):c}
          ${e.sides&&!e.scan?Ce(t):c}
          ${e.seats&&e.panel!=="editor"?me(t):c}
          ${n.picking?Wn(t):c} ${Me(t)} ${Se(t)} ${Te(t)}
        </div>
        ${i?d`<div class="t-panels">${e.scan?Pe(t,e.scan):c}${a}</div>`:c}
      </div>
      <p class="t-status" role="status" data-tone=${o}>${r}</p>
    </div>
    ${xe(t)}`}function Wn(t){return d`<div class="t-note">
    <span>${t.say("picking")}</span>${m(t,"done",()=>t.update({picking:!1}))}
  </div>`}var St=class{constructor(e){this.view=e,this.tookScreen=!1,this.observer=new ResizeObserver(()=>this.follow()),this.observer.observe(e.root),this.onFullscreen=()=>{this.tookScreen&&!document.fullscreenElement&&e.setOption("projector",!1)},document.addEventListener("fullscreenchange",this.onFullscreen)}async toggle(){let e=!this.view.scene.projector;if(e&&!document.fullscreenElement)try{await document.documentElement.requestFullscreen(),this.tookScreen=!0}catch{}this.view.setOption("projector",e)}follow(){let{root:e,scene:n,ui:s}=this.view,r=!!n.projector&&!s.disconnected,o=e.hasAttribute("data-projector");e.toggleAttribute("data-projector",r),r&&e.isConnected&&e.showPopover&&!e.matches(":popover-open")?(e.popover="manual",e.showPopover(),this.view.hasFocus()||e.focus()):o&&!r&&(e.removeAttribute("popover"),this.giveScreenBack())}giveScreenBack(){let e=this.tookScreen;this.tookScreen=!1,e&&document.fullscreenElement&&document.exitFullscreen()}stop(){this.observer.disconnect(),document.removeEventListener("fullscreenchange",this.onFullscreen),this.giveScreenBack()}};var Yn={picked:null,note:null,hover:null,preview:[],deleting:null},Tt=class{constructor(e,n,s,r){this.id=`touche-${Math.random().toString(36).slice(2)}`,this.frame=n,this.scene=s,this.transport=r,this.ui={picked:null,called:!1,note:null,hover:null,pointerAt:null,cursor:null,dialog:null,draft:null,picking:!1,brush:"red",stroke:null,arrow:null,crownAt:null,preview:[],deleting:null,playing:!1,speed:2,scan:{id:-1,orientation:0,step:0,playing:!1,speed:4},disconnected:!1},this.timers=new Map,e.classList.add("touche-host"),this.root=e.appendChild(document.createElement("div")),this.root.className="touche",this.root.dataset.mode=s.mode,this.root.tabIndex=-1,this.root.addEventListener("keydown",o=>ke(this,o));for(let[o,a]of Object.entries(n.colors))this.root.style.setProperty(`--t-${o}`,a);this.projector=new St(this),this.show(n,s)}show(e,n){if(n.pawns.length!==e.squares.length)return;let{ui:s}=this,r=this.scene;n.revision!==r.revision&&Object.assign(s,Yn,{called:s.called&&!!n.pause}),n.sides?.length!==r.sides?.length&&(s.brush="red"),(n.panel!==r.panel||!n.hand)&&Object.assign(s,{picked:null,preview:[]}),n.status.text!==r.status.text&&(s.note=null),(n.result||!n.botsOnly||n.status.tone==="error")&&(s.playing=!1),s.stroke?.sent&&(s.stroke=null),n.scan&&n.scan.id!==s.scan.id&&(s.scan={...s.scan,id:n.scan.id,orientation:n.scan.orientation,step:0,playing:n.scan.play}),this.frame=e,this.scene=n,this.draw(),n.moves&&Ke(this),n.choice&&!r.choice&&this.hasFocus()&&this.focus("[data-choice]")}update(e){Object.assign(this.ui,e),this.draw()}send(e,n){this.transport(e,n),this.ui.note&&this.update({note:null})}setOption(e,n){this.send({type:"option",name:e,value:n})}say(e,n={}){return(this.frame.words[e]??e).replace(/\{(\w+)\}/g,(s,r)=>String(n[r]))}draw(){let e=this.hasFocus();this.root.lang!==this.frame.language&&(this.root.lang=this.frame.language),this.root.dataset.revision=String(this.scene.revision),re(Ye(this),this.root),this.projector.follow(),e&&!this.hasFocus()&&this.focus(),pe(this),Ne(this)}hasFocus(){return this.root.matches(":focus-within")}focus(e=this.ui.dialog?".t-dialog":'[data-square][tabindex="0"]'){(this.root.querySelector(e)??this.root).focus({preventScroll:!0})}schedule(e,n,s,r){this.timers.get(e)?.key!==n&&(clearTimeout(this.timers.get(e)?.timer),this.timers.set(e,{key:n,timer:n?window.setTimeout(r,s):0}))}remove(){for(let{timer:e}of this.timers.values())clearTimeout(e);this.projector.stop(),this.root.remove()}};var D=JSON.parse(document.getElementById("game")?.textContent??""),Ct=new Map;for(let t of D.nodes){let e={...t,up:Ct.get(t.parent),children:[]};Ct.set(t.entry.id,e),e.up?.children.push(e),e.up&&(e.up.next??=e)}function Et(t,e,n=Number.POSITIVE_INFINITY){let s=[];for(let r=t[e];r&&s.length<n;r=r[e])s.push(r);return s}function Zn(t){let e=t.up?.children??[],n=Math.max(0,e.indexOf(t)-D.branches/2);return e.slice(n,n+D.branches+1).filter(s=>s!==t)}function Ze(t){let e=[...Et(t,"up").reverse(),t];for(let o of e)o.up&&(o.up.next=o);let n=[...e.slice(-D.reach-1),...Et(t,"next",D.reach)],s={rows:n.map(o=>({...o.entry,others:Zn(o).map(a=>a.entry)})),current:t.entry.id,comment:t.comment,earlier:!!n[0].up,later:!!n.at(-1)?.next};return{...e.reduce((o,a)=>Object.assign(o,a.changes),{}),mode:"replay",revision:t.entry.id,panel:"moves",moves:s,comment:t.comment,projector:Je}}function Jn(t){if(t.type==="option"&&t.name==="projector"&&(Je=!!t.value),t.type==="go"){let e={first:Et(R,"up").at(-1),back:R.up,forward:R.next,last:Et(R,"next").at(-1)};R=(typeof t.to=="number"?Ct.get(t.to):e[String(t.to)])??R}Xn.show(D.frame,Ze(R))}var Je=!1,R=Ct.get(D.current),Xn=new Tt(document.getElementById("replay")??document.body,D.frame,Ze(R),Jn);})();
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
