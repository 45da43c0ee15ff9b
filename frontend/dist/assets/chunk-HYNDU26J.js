import{Ra as e}from"./chunk-XDVCL52T.js";function u(r){return r?.uci==="0000"?void 0:r?.uci}function a(r,n){let[t,i]=e(r);return{orig:t,dest:i,brush:n}}export{u as a,a as b};
