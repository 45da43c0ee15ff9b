import{a as o}from"./chunk-J475MWPC.js";import"./chunk-J3DXBVPU.js";export{o as QrCode};
